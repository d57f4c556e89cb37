#pragma once

#include "check/body.h"

namespace devsc::check {

ExprId check_match(Body& body, const syntax::MatchExpr& match, Span span, Hint hint);
void check_match(Body& body, const syntax::MatchStmt& match, Span span, ir::Block& into);

} // namespace devsc::check
