#include "check/actions.h"

#include "check/access.h"
#include "check/arguments.h"
#include "check/calls.h"
#include "check/convert.h"
#include "check/expressions.h"
#include "check/lookup.h"
#include "check/operators.h"
#include "check/ports.h"
#include "check/processes.h"
#include "check/statistics.h"

namespace devsc::check {
namespace {

bool assigns_elapsed(const Body& body, const syntax::AssignStmt& assignment) {
  const syntax::Name* name = bare_name(*assignment.target);
  const AtomicInfo* atomic = body.environment.atomic;
  return name && name->text == "elapsed" && !body.find_local(name->text) &&
         !(atomic && position_of(atomic->parts().members, name->text));
}

StmtId set_elapsed(Body& body, const syntax::AssignStmt& assignment, Span span) {
  const ExprId value = check_as(body, *assignment.value, ir::time_type, "`elapsed`");
  if (body.site == Site::Initial && !assignment.op && !has_processes(body))
    return body.statement(StmtKind::SetElapsed, span, {value});
  body.error(codes::misplaced, assignment.target->span,
             has_processes(body) ? "a model with processes or resources cannot set `elapsed`"
                                 : "`elapsed` can be set only in s0, and only with `=`");
  return body.invalid_statement(span);
}

ExprId updated_value(Body& body, const syntax::AssignStmt& assignment, ExprId place, Span span) {
  const TypeId type = body.type_of(place);
  const bool is_additive = assignment.op == syntax::BinaryOp::Add || assignment.op == syntax::BinaryOp::Subtract;
  const ExprId current = body.make(Op::Current, type, assignment.target->span);
  const ExprId operand = check_value(body, *assignment.value, is_additive ? Hint(type) : Hint());
  if (is_additive && body.kind_of(place) == TypeKind::Int && body.type_of(operand) == ir::real_type)
    return operand; // its conversion fails, and says how to mend it
  return arithmetic(body, *assignment.op, assignment.op_span, current, operand,
                    {span.file, span.begin, assignment.value->span.end});
}

StmtId check_print(Body& body, const CallSite& call) {
  if (!require_positional(body, call, call.arguments.size(), "a, b, …"))
    return body.invalid_statement(call.span);
  std::vector<ExprId> values;
  values.reserve(call.arguments.size());
  for (const syntax::Argument& argument : call.arguments)
    values.push_back(check_value(body, *argument.value));
  return body.statement(StmtKind::Print, call.span, std::move(values));
}

void report_unused(const Body& body, const syntax::Expr& expr) {
  Diagnostic& diagnostic = body.error(codes::unused_value, expr.span, "this value is not used");
  if (body.function.result != ir::signal_type)
    diagnostic.with_fix("to make it the result, write `return` before it",
                        {expr.span.file, expr.span.begin, expr.span.begin}, "return ");
}

} // namespace

StmtId check_assignment(Body& body, const syntax::AssignStmt& assignment, Span span) {
  if (assigns_elapsed(body, assignment))
    return set_elapsed(body, assignment, span);
  const ExprId place = check_value(body, *assignment.target);
  if (!require_changeable(body, place, *assignment.target)) {
    check_unusable(body, *assignment.value);
    return body.invalid_statement(span);
  }
  if (ir::Expr& entry = body[place]; entry.op == Op::Lookup && !assignment.op) {
    const ExprId map = entry.operands.front();
    entry.operands.back() = convert(body, entry.operands.back(), body.types[body.type_of(map)].key,
                                    fmt::format("a key of `{}`", body.text(body[map].span)));
  }
  const TypeId type = body.type_of(place);
  const ExprId value =
      assignment.op ? updated_value(body, assignment, place, span) : check_value(body, *assignment.value, type);
  return body.statement(StmtKind::Assign, span, {place, convert(body, value, type, describe_place(body, place))});
}

StmtId check_emit(Body& body, const syntax::EmitStmt& emit, Span span) {
  const AtomicInfo* atomic = body.environment.atomic;
  if (!atomic)
    body.error(codes::misplaced, span, "only an atomic model can emit")
        .with_help("move this function into the model, where it sees the ports");
  const std::optional<std::uint32_t> index = atomic
                                                 ? require_port(body, body.context.models.at(atomic->id), emit.port,
                                                                syntax::Direction::Output, "`emit` sends on an output")
                                                 : std::nullopt;
  std::vector<ExprId> operands;
  if (emit.index)
    operands.push_back(check_index(body, *emit.index));
  const ir::Port* port = index ? &atomic->model.outputs[*index] : nullptr;
  const bool fits = port && check_port_indexing(body, *port, emit.port, emit.index != nullptr) &&
                    check_port_value(body, *port, emit.port, emit.value != nullptr);
  if (emit.value)
    operands.push_back(
        check_as(body, *emit.value, fits ? port->type : ir::error_type, fmt::format("port `{}`", emit.port.text)));
  return fits ? body.statement(StmtKind::Emit, span, std::move(operands), *index) : body.invalid_statement(span);
}

StmtId check_call_statement(Body& body, const syntax::Expr& expr, Span span) {
  const auto* call = std::get_if<syntax::CallExpr>(&expr.node);
  if (!call) {
    if (!body.failed(check_expression(body, expr)) && !body.environment.damaged)
      report_unused(body, expr);
    return body.invalid_statement(span);
  }
  if (const syntax::Name* name = bare_name(*call->callee); name && !is_declared_callable(body, name->text)) {
    const CallSite site{name->text, span, call->arguments};
    if (name->text == "print")
      return check_print(body, site);
    if (body.site == Site::Process && (name->text == "seize" || name->text == "release" || name->text == "receive")) {
      body.error(codes::unknown_name, name->span, fmt::format("`{}` is a statement, not a function", name->text))
          .with_help(fmt::format("leave out the brackets, as in `{} {};`", name->text,
                                 name->text == "receive" ? "inbox" : "desk"));
      return body.invalid_statement(span);
    }
    if (name->text == "stop")
      return require_positional(body, site, 0, "") ? body.statement(StmtKind::Stop, span)
                                                   : body.invalid_statement(span);
  }
  if (const std::optional<StmtId> record = check_record(body, *call, span))
    return *record;
  return body.statement(StmtKind::Evaluate, span, {check_expression(body, expr)});
}

} // namespace devsc::check
