#pragma once

#include "check/body.h"

/// `wait`, `receive` and `try`.
namespace devsc::check {

StmtId check_wait(Body& body, const syntax::WaitStmt& wait, Span span);
StmtId check_wait(Body& body, const syntax::WaitUntilStmt& wait, Span span);
/// Adds one statement, and gives the type of the item.
TypeId check_receive(Body& body, const syntax::ReceiveExpr& receive, Span span, ir::Block& into);
StmtId check_try(Body& body, const syntax::TryStmt& attempt, Span span);

} // namespace devsc::check
