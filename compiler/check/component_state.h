#pragma once

#include "check/body.h"

/// How an invariant or watch of a coupled model reads the state below it, as in `line.stage[i].busy`.
namespace devsc::check {

/// Such code may look into any model below, its own included, so it is checked once their components are known. `check`
/// gets the body as it is now.
void observe_later(const Body& body, std::function<void(Body&)> check);

/// Whether, in such code, the expression is a path of members and indices from a component.
bool starts_at_component(const Body& body, const syntax::Expr& expr);

/// The family that the expression names: one of this model or, in such code, one below it. It is an error if it is a
/// component whose declaration is wrong, and empty if it is anything else.
std::optional<ExprId> reach_family(Body& body, const syntax::Expr& expr);

/// Empty if the object is no component, but already a part of one's state.
std::optional<ExprId> check_component_state(Body& body, const syntax::MemberExpr& member, Span span);

} // namespace devsc::check
