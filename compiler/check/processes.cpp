#include "check/processes.h"

#include "check/expressions.h"
#include "check/functions.h"
#include "check/statements.h"
#include "check/waits.h"

namespace devsc::check {
namespace {

DeclaredFunction as_function(const AtomicInfo& atomic, const syntax::Section& section) {
  return {*atomic.environment, std::get<syntax::Process>(section.node).function, section.doc, Site::Process};
}

/// Adds a Start, Spawn or Call, and gives the type of the process's result.
TypeId add_use(Body& body, ir::Act act, const syntax::Name& name, CallSite call, ir::Block& into) {
  const DeclaredFunction declared = as_function(*body.environment.atomic, *find_process(body, name.text));
  record_function(declared, name.span);
  call.damaged = body.environment.damaged && !(declared.syntax.body && declared.syntax.body->damaged);
  const auto passed = match_arguments(body, call, wanted_by(declared.syntax.parameters, call));
  const FunctionInfo* info = passed ? function_instance(body.environment, declared, {}, call.span) : nullptr;
  if (!info) {
    into.push_back(body.invalid_statement(call.span));
    return ir::error_type;
  }
  Arguments arguments = complete_arguments(body, call, info->parameters, *passed);
  for (const auto& [local, value] : arguments.bindings)
    into.push_back(body.statement(StmtKind::Declare, call.span, {value}, local));
  into.push_back(body.act(act, call.span, std::move(arguments.values), ir::index_of(info->id)));
  return body.program.functions[info->id].result;
}

/// Null unless the expression calls a process.
const syntax::CallExpr* as_process_call(const Body& body, const syntax::Expr& expr) {
  const auto* call = std::get_if<syntax::CallExpr>(&expr.node);
  const syntax::Name* name = call ? bare_name(*call->callee) : nullptr;
  return name && find_process(body, name->text) ? call : nullptr;
}

TypeId add_use(Body& body, ir::Act act, const syntax::CallExpr& call, Span span, ir::Block& into) {
  const syntax::Name& name = *bare_name(*call.callee);
  return add_use(body, act, name, {name.text, span, call.arguments}, into);
}

ir::Block check_children(Body& body, const syntax::Block& block, Span together) {
  ir::Block checked;
  if (block.statements.empty() && !block.damaged)
    body.error(codes::bad_process, block.span, "this starts no process")
        .with_secondary(together, "in this `together`")
        .with_help("write calls of processes in it, as in `together { a(1); b(2); }`");
  for (const syntax::Stmt& stmt : block.statements) {
    const auto* action = std::get_if<syntax::ExprStmt>(&stmt.node);
    if (const syntax::CallExpr* call = action ? as_process_call(body, *action->value) : nullptr)
      add_use(body, ir::Act::Spawn, *call, action->value->span, checked);
    else if (const auto* loop = std::get_if<syntax::ForStmt>(&stmt.node))
      checked.push_back(
          check_for(body, loop->head, stmt.span, [&] { return check_children(body, loop->body, together); }));
    else if (!block.damaged && !body.environment.damaged)
      body.error(codes::bad_process, stmt.span, "`together` holds only calls of processes, and `for` loops around them")
          .with_help("move this into a process, and call that here");
  }
  return checked;
}

} // namespace

bool brings_processes(const syntax::Section& section) {
  return std::holds_alternative<syntax::Process>(section.node) ||
         std::holds_alternative<syntax::Resource>(section.node) ||
         std::holds_alternative<syntax::Equation>(section.node);
}

bool has_processes(const Body& body) { return body.environment.atomic && body.environment.atomic->processes; }

void declare_process(AtomicInfo& atomic, const syntax::Section& section) {
  const DeclaredFunction declared = as_function(atomic, section);
  record_function(declared, declared.syntax.name.span);
  if (const FunctionInfo* info = function_instance(declared.environment, declared, {}, declared.syntax.name.span)) {
    ir::Function& function = declared.environment.context.program.functions[info->id];
    function.is_process = true;
    function.is_background = std::get<syntax::Process>(section.node).is_background;
    atomic.processes->ids.push_back(info->id);
  }
}

const syntax::Section* find_process(const Body& body, const std::string& name) {
  if (!has_processes(body))
    return nullptr;
  const auto& all = body.environment.atomic->processes->processes;
  const auto found = all.find(name);
  return found == all.end() ? nullptr : found->second;
}

void check_start_statement(Body& body, const syntax::StartStmt& start, Span span, ir::Block& into) {
  const syntax::Name& name = start.process;
  if (find_process(body, name.text)) {
    add_use(body, ir::Act::Start, name, {name.text, span, start.arguments}, into);
    return;
  }
  std::vector<std::string> known;
  if (has_processes(body))
    for (const auto& [each, section] : body.environment.atomic->processes->processes)
      known.push_back(each);
  const AtomicInfo* atomic = body.environment.atomic;
  body.environment
      .unknown(codes::unknown_name, name, fmt::format("unknown process `{}`", name.text), known,
               body.environment.damaged)
      .with_note(!atomic ? "only the code of an atomic model can start a process, and only one of its own"
                 : atomic->functions.contains(name.text)
                     ? "that is a `fn`, which is called and not started"
                     : fmt::format("`process {}() {{ … }}` among the model's sections would declare it", name.text));
  into.push_back(body.statement(StmtKind::Evaluate, span, {abandon_call(body, start.arguments, span)}));
}

StmtId check_together(Body& body, const syntax::TogetherStmt& together, Span span) {
  const Span keyword{span.file, span.begin,
                     span.begin + static_cast<std::uint32_t>(std::string_view("together").size())};
  const StmtId whole = body.act(ir::Act::Together, keyword);
  body.program.stmts[whole].body = check_children(body, together.body, keyword);
  return whole;
}

bool await_first(Body& body, const syntax::Expr& expr, ir::Block& into) {
  const auto* receive = std::get_if<syntax::ReceiveExpr>(&expr.node);
  const syntax::CallExpr* call = body.site == Site::Process ? as_process_call(body, expr) : nullptr;
  if (!receive && !call)
    return false;
  const TypeId result =
      receive ? check_receive(body, *receive, expr.span, into) : add_use(body, ir::Act::Call, *call, expr.span, into);
  body.awaited = {&expr, body.temporary(result, expr.span)};
  body.program.stmts[into.back()].second = body.awaited.second;
  return true;
}

ExprId refuse_process_call(Body& body, const syntax::Name& name, const CallSite& call) {
  record_function(as_function(*body.environment.atomic, *find_process(body, name.text)), name.span);
  if (body.site == Site::Process)
    body.error(codes::bad_process, call.span,
               fmt::format("`{}` is a process, so it cannot be called inside an expression", name.text))
        .with_help(
            fmt::format("call it as a statement, or as the whole value of a `let`: `let result = {}(…);`", name.text));
  else
    body.error(codes::bad_process, call.span,
               fmt::format("`{}` is a process, which only a process can call", name.text))
        .with_fix("to begin one, write `start`", {name.span.file, name.span.begin, name.span.begin}, "start ");
  return abandon_call(body, call.arguments, call.span);
}

} // namespace devsc::check
