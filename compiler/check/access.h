#pragma once

#include "check/body.h"

namespace devsc::check {

/// `job.id`, `Color.red` or `lib.SIZE`.
ExprId check_member(Body& body, const syntax::MemberExpr& member, Span span, Hint hint);

/// `q[i]`, `m[key]`, or one bag of a port array.
ExprId check_element(Body& body, const syntax::IndexExpr& element, Span span);

/// Whether `place`, the checked form of `written`, can be changed; if not, that is reported.
bool require_changeable(const Body& body, ExprId place, const syntax::Expr& written);

/// As a destination, such as "field `level`" or "an element of `queue`".
std::string describe_place(const Body& body, ExprId place);

} // namespace devsc::check
