#pragma once

#include "check/arguments.h"

namespace devsc::check {

/// Empty if no distribution has the callee's name.
std::optional<ExprId> make_distribution(Body& body, const CallSite& call, Hint hint);

/// `d + c`, `c * d`, `max(d, c)` and the like, for Op::Add, Subtract, Multiply, Min or Max on operands that have been
/// checked. Empty if these are not a distribution and a plain value that can be combined so.
std::optional<ExprId> derive_distribution(Body& body, Op op, ExprId left, ExprId right, Span span);

std::vector<std::string> distribution_names();

} // namespace devsc::check
