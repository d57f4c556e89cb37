#pragma once

#include "check/arguments.h"

namespace devsc::check {

/// Empty if no built-in function has the callee's name.
std::optional<ExprId> call_builtin(Body& body, const CallSite& call, Hint hint);

std::vector<std::string> builtin_names();

} // namespace devsc::check
