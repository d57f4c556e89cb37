#pragma once

#include "check/body.h"

/// How the invariant of a coupled model reads the state below it, as in `line.stage[i].busy`.
namespace devsc::check {

/// Whether, in such an invariant, the expression is a path of members and indices from a component.
bool starts_at_component(const Body& body, const syntax::Expr& expr);

/// Empty if the object is no component, but already a part of one's state.
std::optional<ExprId> check_component_state(Body& body, const syntax::MemberExpr& member, Span span);

} // namespace devsc::check
