#include "check/constants.h"

#include "check/expressions.h"
#include "check/type_rules.h"
#include "check/types.h"
#include "devs/arithmetic.h"
#include "evaluate/evaluate.h"
#include "ir/walk.h"
#include "lower/lower.h"

#include <algorithm>

namespace devsc::check {
namespace {

/// Notes the functions that the code calls, and whether it has an error.
ir::Visitor find_calls(std::vector<FunctionId>& called, bool& sound) {
  return {.on_expr = [&](ExprId, const ir::Expr& expr) {
    sound &= expr.op != Op::Error;
    if (expr.op == Op::Call)
      called.push_back(static_cast<FunctionId>(expr.value));
  }};
}

void point_inside(Diagnostic& diagnostic, Span whole, Span cause) {
  if (cause != whole && cause.begin != cause.end)
    diagnostic.with_secondary(cause, "here");
}

ExprId evaluate_declaration(const Symbol& symbol) {
  const syntax::Constant& constant = *symbol.as<syntax::Constant>();
  ir::Function scratch;
  Body body(symbol.environment, scratch, Site::Constant);
  const std::string what = fmt::format("`{}`", constant.name.text);
  const ExprId written = constant.type ? check_as(body, *constant.value, resolve_type(body, *constant.type), what)
                                       : check_value(body, *constant.value);
  const ExprId value = evaluate_constant(body, written, "the value of " + what);
  if (body.failed(value) || is_literal(body[value]))
    return value;
  const ir::ConstantId id = body.program.constants.add({constant.name.text, value});
  return body.make(Op::Constant, body.type_of(value), constant.name.span, {}, index_of(id));
}

/// Empty after an error, which has been reported.
std::optional<ExprId> constant_value(const Environment& user, const Symbol& symbol, Span use) {
  Context& context = user.context;
  if (const auto known = context.constants.find(&symbol); known != context.constants.end()) {
    if (!known->second)
      report_cycle(user, symbol.name, use);
    return known->second;
  }
  const Nested nested(context);
  if (nested.refuses(user, use))
    return std::nullopt;
  std::optional<ExprId>& value = context.constants[&symbol];
  value = evaluate_declaration(symbol);
  return value;
}

} // namespace

bool is_literal(const ir::Expr& expr) { return expr.op == Op::Integer || expr.op == Op::Real || expr.op == Op::String; }

bool is_constant(const ir::Program& program, ExprId expr) {
  const ir::Expr& node = program.exprs[expr];
  if (node.op == Op::Field || node.op == Op::Index || node.op == Op::Lookup)
    return std::ranges::all_of(node.operands, [&](ExprId operand) { return is_constant(program, operand); });
  return is_literal(node) || node.op == Op::Constant;
}

ExprId operation(const Body& body, Op op, TypeId type, Span span, std::vector<ExprId> operands, std::int64_t value) {
  const bool foldable = is_scalar(body.types.kind(type)) &&
                        std::ranges::all_of(operands, [&](ExprId each) { return is_constant(body.program, each); });
  const ExprId expr = body.make(op, type, span, std::move(operands), value);
  if (!foldable)
    return expr;
  lower::lower(body.program, body.function, expr);
  const evaluate::Result result = evaluate::evaluate(body.program, expr);
  const auto* known = std::get_if<evaluate::Value>(&result);
  if (!known)
    return expr;
  const ExprId literal = evaluate::to_literal(body.program, *known, type, span);
  // A run must notice that a product or quotient lay past the last tick, to warn of it.
  const bool may_be_past_last_tick =
      (op == Op::ScaleTime || op == Op::DivideTime) && body[literal].value == devs::infinity;
  return may_be_past_last_tick ? expr : literal;
}

ExprId evaluate_constant(const Body& body, ExprId expr, std::string_view what, std::string help) {
  if (is_literal(body[expr]))
    return expr;
  const Span span = body[expr].span;
  std::vector<FunctionId> called;
  bool sound = true;
  ir::walk(body.program, expr, find_calls(called, sound));
  if (!sound || !prepare_to_run(body.environment, std::move(called), span))
    return body.invalid(span);
  lower::lower(body.program, body.function, expr);
  const evaluate::Result result = evaluate::evaluate(body.program, expr);
  if (const auto* value = std::get_if<evaluate::Value>(&result))
    return evaluate::to_literal(body.program, *value, body.type_of(expr), span);
  if (const auto* fault = std::get_if<evaluate::Fault>(&result)) {
    point_inside(body.error(codes::constant_fault, span, fmt::format("{} cannot be worked out: {}", what, fault->rule)),
                 span, fault->span);
    return body.invalid(span);
  }
  const auto& obstacle = std::get<evaluate::NotConstant>(result);
  Diagnostic& diagnostic =
      obstacle.exhausted
          ? body.error(codes::too_complex, span, fmt::format("{} cannot be worked out: {}", what, obstacle.reason))
          : body.error(codes::not_constant, span, fmt::format("{} must be a constant, but {}", what, obstacle.reason))
                .with_help(std::move(help));
  point_inside(diagnostic, span, obstacle.span);
  return body.invalid(span);
}

ExprId use_constant(const Environment& user, const Symbol& symbol, Span use) {
  ir::Program& program = user.context.program;
  const std::optional<ExprId> value = constant_value(user, symbol, use);
  ir::Expr expr = value ? program.exprs[*value] : ir::Expr();
  expr.span = use;
  return program.exprs.add(std::move(expr));
}

bool prepare_to_run(const Environment& user, std::vector<FunctionId> roots, Span use) {
  Context& context = user.context;
  const Nested nested(context);
  bool sound = !nested.refuses(user, use);
  std::set<FunctionId> seen;
  while (sound && !roots.empty()) {
    const FunctionId id = roots.back();
    roots.pop_back();
    const ir::Function& function = context.program.functions[id];
    if (context.open_bodies.contains(id)) {
      report_cycle(user, {function.name, function.span}, use);
      return false;
    }
    context.check_body(id);
    if (seen.insert(id).second)
      ir::walk(context.program, function.body, find_calls(roots, sound));
  }
  if (sound)
    for (const FunctionId id : seen)
      lower::lower(context.program, context.program.functions[id]);
  return sound;
}

} // namespace devsc::check
