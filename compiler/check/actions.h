#pragma once

#include "check/body.h"

/// The statements that do something, as against those that choose what is done.
namespace devsc::check {

StmtId check_assignment(Body& body, const syntax::AssignStmt& assignment, Span span);
StmtId check_emit(Body& body, const syntax::EmitStmt& emit, Span span);

/// A call whose value is dropped, `print`, `stop` or a tally's `record`.
StmtId check_call_statement(Body& body, const syntax::Expr& expr, Span span);

} // namespace devsc::check
