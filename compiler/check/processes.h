#pragma once

#include "check/arguments.h"

/// Declaring, starting and calling processes.
namespace devsc::check {

/// Whether it is a `process` or a `resource`, either of which makes its model one with processes.
bool brings_processes(const syntax::Section& section);
bool has_processes(const Body& body);

void declare_process(AtomicInfo& atomic, const syntax::Section& section);
/// Null if the model has no process of that name.
const syntax::Section* find_process(const Body& body, const std::string& name);

void check_start_statement(Body& body, const syntax::StartStmt& start, Span span, ir::Block& into);
StmtId check_together(Body& body, const syntax::TogetherStmt& together, Span span);

/// If the expression is a `receive`, or a call of one process by another, adds that to the block, and has the
/// expression stand for its result from then on.
bool await_first(Body& body, const syntax::Expr& expr, ir::Block& into);
/// For a call of a process anywhere else.
ExprId refuse_process_call(Body& body, const syntax::Name& name, const CallSite& call);

} // namespace devsc::check
