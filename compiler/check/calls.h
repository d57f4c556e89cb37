#pragma once

#include "check/body.h"

namespace devsc::check {

/// A call of a function, a built-in or a method, or a struct value.
ExprId check_call(Body& body, const syntax::CallExpr& call, Span span, Hint hint);

/// Whether a function or struct of the program has the name, and so hides a built-in.
bool is_declared_callable(const Body& body, const std::string& name);

} // namespace devsc::check
