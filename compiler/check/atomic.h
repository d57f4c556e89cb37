#pragma once

#include "check/body.h"

namespace devsc::check {

/// Declares the model's members, ports and sections.
void define_atomic(ModelInfo& info, const syntax::Atomic& atomic);

/// Reports a start that is illegal whatever the parameters and draws. Every body must have been checked.
void check_start(const AtomicInfo& atomic);

} // namespace devsc::check
