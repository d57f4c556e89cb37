#pragma once

#include "check/arguments.h"

namespace devsc::check {

/// Empty if no distribution has the callee's name.
std::optional<ExprId> make_distribution(Body& body, const CallSite& call, Hint hint);

std::vector<std::string> distribution_names();

} // namespace devsc::check
