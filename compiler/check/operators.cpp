#include "check/operators.h"

#include "check/constants.h"
#include "check/convert.h"
#include "check/distributions.h"
#include "check/expressions.h"
#include "check/literals.h"
#include "check/optionals.h"
#include "check/peers.h"
#include "check/type_rules.h"
#include "check/wording.h"

namespace devsc::check {
namespace {

using syntax::BinaryOp;

struct Operands {
  Body& body;
  Span op_span, span;
  ExprId left, right;

  TypeKind left_kind() const { return body.kind_of(left); }
  TypeKind right_kind() const { return body.kind_of(right); }
  bool are(TypeKind kind) const { return left_kind() == kind && right_kind() == kind; }
  bool are_numbers() const { return is_number(left_kind()) && is_number(right_kind()); }
  bool has_distribution() const { return left_kind() == TypeKind::Dist || right_kind() == TypeKind::Dist; }
  std::optional<ExprId> derive(Op op) const { return derive_distribution(body, op, left, right, span); }
  TypeId number_type() const { return are(TypeKind::Int) ? ir::int_type : ir::real_type; }
  ExprId failure() const { return body.make(Op::Error, ir::error_type, span, {left, right}); }

  ExprId apply(Op op, TypeId result) const { return operation(body, op, result, span, {left, right}); }
  ExprId apply_as(Op op, TypeId operand, TypeId result) const {
    const std::string what = fmt::format("each side of `{}`", body.text(op_span));
    return operation(body, op, result, span, {convert(body, left, operand, what), convert(body, right, operand, what)});
  }
  Operands dividing() const { return {body, op_span, span, left, non_zero(body, right)}; }

  Diagnostic& report() const {
    const auto name = [&](ExprId side) { return body.types.name(computed_type(body.types, body.type_of(side))); };
    return body
        .error(codes::bad_operands, op_span,
               fmt::format("`{}` cannot be used between `{}` and `{}`", body.text(op_span), name(left), name(right)))
        .with_secondary(body[left].span, fmt::format("this is of type `{}`", name(left)))
        .with_secondary(body[right].span, fmt::format("this is of type `{}`", name(right)));
  }

  /// Proposes to convert the side that is more likely the odd one.
  void suggest(Diagnostic& diagnostic) const {
    const bool left_is_odd =
        body.types.is_optional(body.type_of(left)) || left_kind() == TypeKind::Dist || left_kind() == TypeKind::Bool ||
        (right_kind() == TypeKind::Time && is_number(left_kind())) || right_kind() == TypeKind::String;
    if (left_kind() != right_kind())
      suggest_conversion(body, diagnostic, left_is_odd ? left : right, body.type_of(left_is_odd ? right : left));
  }
};

std::optional<ExprId> additive(const Operands& operands, Op op) {
  if (op != Op::Modulo && operands.has_distribution())
    return operands.derive(op);
  const Operands checked = op == Op::Modulo ? operands.dividing() : operands;
  if (operands.are_numbers())
    return checked.apply_as(op, operands.number_type(), operands.number_type());
  if (operands.are(TypeKind::Time))
    return checked.apply(op, ir::time_type);
  if (operands.are(TypeKind::String) && op == Op::Add)
    return operands.apply(op, ir::string_type);
  return std::nullopt;
}

std::optional<ExprId> product(const Operands& operands) {
  if (operands.has_distribution())
    return operands.derive(Op::Multiply);
  if (operands.are_numbers())
    return operands.apply_as(Op::Multiply, operands.number_type(), operands.number_type());
  if ((operands.left_kind() == TypeKind::Time && is_number(operands.right_kind())) ||
      (operands.right_kind() == TypeKind::Time && is_number(operands.left_kind())))
    return operands.apply(Op::ScaleTime, ir::time_type);
  return std::nullopt;
}

std::optional<ExprId> quotient(const Operands& operands) {
  if (operands.are_numbers())
    return operands.dividing().apply_as(Op::Divide, ir::real_type, ir::real_type);
  if (operands.are(TypeKind::Time))
    return operands.dividing().apply(Op::TimeRatio, ir::real_type);
  if (operands.left_kind() == TypeKind::Time && is_number(operands.right_kind()))
    return operands.dividing().apply(Op::DivideTime, ir::time_type);
  return std::nullopt;
}

std::optional<ExprId> try_arithmetic(const Operands& operands, BinaryOp op) {
  switch (op) {
  case BinaryOp::Add:
    return additive(operands, Op::Add);
  case BinaryOp::Subtract:
    return additive(operands, Op::Subtract);
  case BinaryOp::Remainder:
    return additive(operands, Op::Modulo);
  case BinaryOp::Multiply:
    return product(operands);
  default:
    return quotient(operands);
  }
}

ExprId check_logic(Body& body, const syntax::BinaryExpr& binary, Span span) {
  const std::string what = fmt::format("each side of `{}`", body.text(binary.op_span));
  ExprId left = check_as(body, *binary.left, ir::bool_type, what);
  const ExprId right = check_as(body, *binary.right, ir::bool_type, what);
  if (binary.op == BinaryOp::Implies)
    left = operation(body, Op::Not, ir::bool_type, binary.left->span, {left});
  return operation(body, binary.op == BinaryOp::And ? Op::And : Op::Or, ir::bool_type, span, {left, right});
}

ExprId check_comparison(Body& body, const syntax::BinaryExpr& binary, Op op, Span span) {
  const Peers sides = check_peers(body, {binary.left.get(), binary.right.get()}, {});
  const Operands operands{body, binary.op_span, span, sides.values[0], sides.values[1]};
  if (sides.type == ir::error_type)
    return operands.failure();
  if (!sides.type || (operands.left_kind() == TypeKind::Dist) != (operands.right_kind() == TypeKind::Dist))
    operands.suggest(operands.report());
  else if (op != Op::Equal && op != Op::NotEqual && body.types.is_optional(*sides.type))
    operands.report().with_help("an optional has no order: take its value first, with `??` or `if let`");
  else if (op != Op::Equal && op != Op::NotEqual && !is_ordered(body.types, *sides.type, BoolOrder::None))
    operands.report().with_note("numbers, times, strings, enums, and structs of those have an order");
  else
    return operands.apply_as(op, *sides.type, ir::bool_type);
  return operands.failure();
}

} // namespace

ExprId check_unary(Body& body, const syntax::UnaryExpr& unary, Span span, Hint hint) {
  if (unary.op == syntax::UnaryOp::Not)
    return operation(body, Op::Not, ir::bool_type, span,
                     {check_as(body, *unary.operand, ir::bool_type, "the operand of `!`")});
  if (const auto* number = std::get_if<syntax::NumberLiteral>(&unary.operand->node))
    return check_number(body, *number, span, hint, true);
  const ExprId operand = check_value(body, *unary.operand, plain_hint(body.types, hint));
  const TypeId type = computed_type(body.types, body.type_of(operand));
  if (is_number(body.kind_of(operand)) || type == ir::time_type || type == ir::error_type)
    return operation(body, Op::Negate, type, span, {operand});
  body.error(codes::bad_operands, span, fmt::format("a value of type `{}` cannot be negated", body.types.name(type)))
      .with_help(type == ir::bool_type ? "the opposite of a bool is written with `!`" : "");
  return body.invalid(span);
}

ExprId check_binary(Body& body, const syntax::BinaryExpr& binary, Span span, Hint hint) {
  switch (binary.op) {
  case BinaryOp::Implies:
  case BinaryOp::Or:
  case BinaryOp::And:
    return check_logic(body, binary, span);
  case BinaryOp::Fallback:
    return check_fallback(body, binary, span, hint);
  case BinaryOp::Equal:
    return check_comparison(body, binary, Op::Equal, span);
  case BinaryOp::NotEqual:
    return check_comparison(body, binary, Op::NotEqual, span);
  case BinaryOp::Less:
    return check_comparison(body, binary, Op::Less, span);
  case BinaryOp::LessEqual:
    return check_comparison(body, binary, Op::LessEqual, span);
  case BinaryOp::Greater:
    return check_comparison(body, binary, Op::Greater, span);
  case BinaryOp::GreaterEqual:
    return check_comparison(body, binary, Op::GreaterEqual, span);
  case BinaryOp::Multiply:
  case BinaryOp::Divide: {
    const ExprId left = check_value(body, *binary.left);
    return arithmetic(body, binary.op, binary.op_span, left, check_value(body, *binary.right), span);
  }
  case BinaryOp::Add:
  case BinaryOp::Subtract:
  case BinaryOp::Remainder:
    break;
  }
  const Peers sides = check_peers(body, {binary.left.get(), binary.right.get()}, plain_hint(body.types, hint));
  return arithmetic(body, binary.op, binary.op_span, sides.values[0], sides.values[1], span);
}

ExprId arithmetic(Body& body, BinaryOp op, Span op_span, ExprId left, ExprId right, Span span) {
  const Operands operands{body, op_span, span, left, right};
  if (body.failed(left) || body.failed(right))
    return operands.failure();
  if (const std::optional<ExprId> result = try_arithmetic(operands, op))
    return *result;
  Diagnostic& diagnostic = operands.report();
  const bool is_scaling = op == BinaryOp::Multiply || op == BinaryOp::Divide;
  if (is_scaling && operands.right_kind() == TypeKind::Time && operands.left_kind() != TypeKind::Dist)
    diagnostic.with_fix("a time becomes a number when divided by a unit, as in `(t / 1s)`", body[right].span,
                        fmt::format("({} / 1s)", as_operand(body.text(body[right].span))));
  else
    operands.suggest(diagnostic);
  return operands.failure();
}

ExprId non_zero(const Body& body, ExprId divisor) {
  const ir::Expr& expr = body[divisor];
  if (expr.type == ir::real_type || (expr.op == Op::Integer && expr.value != 0))
    return divisor;
  return body.make(Op::NonZero, computed_type(body.types, expr.type), expr.span, {divisor});
}

} // namespace devsc::check
