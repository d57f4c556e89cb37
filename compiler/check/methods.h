#pragma once

#include "check/arguments.h"

namespace devsc::check {

/// A method of a list, heap or map.
ExprId call_method(Body& body, const syntax::MemberExpr& method, const CallSite& call);

/// Adds to the report of an unknown field or method what may have been meant. `span` is the whole expression.
void suggest_for_member(const Body& body, Diagnostic& diagnostic, ExprId object, const syntax::Name& name, Span span);

} // namespace devsc::check
