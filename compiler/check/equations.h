#pragma once

#include "check/body.h"

namespace devsc::check {

/// Declares the model's `der` and `tolerance` sections. `configure` builds the function that works out its sizes.
void declare_equations(Body& configure, const std::vector<syntax::Section>& sections);

/// Once every body has been checked: reports what its processes and handlers may not do with continuous fields.
void check_continuous_uses(const AtomicInfo& atomic);

} // namespace devsc::check
