#include "check/expressions.h"

#include "check/access.h"
#include "check/calls.h"
#include "check/constants.h"
#include "check/convert.h"
#include "check/literals.h"
#include "check/match.h"
#include "check/names.h"
#include "check/operators.h"
#include "check/peers.h"
#include "check/type_rules.h"
#include "check/variants.h"

namespace devsc::check {
namespace {

/// Sends each kind of expression to the file that knows it.
struct ExpressionChecker {
  Body& body;
  Span span;
  Hint hint;

  Hint held() const { return held_hint(body.types, hint); }

  ExprId operator()(const syntax::ErrorExpr&) const { return body.invalid(span); }
  ExprId operator()(const syntax::ReceiveExpr&) const { return body.invalid(span); } // the parser has refused it here
  ExprId operator()(const syntax::BoolLiteral& node) const { return body.integer(node.value, ir::bool_type, span); }
  ExprId operator()(const syntax::InfLiteral&) const { return check_infinity(body, span, hint); }
  ExprId operator()(const syntax::NumberLiteral& node) const { return check_number(body, node, span, hint); }
  ExprId operator()(const syntax::StringLiteral& node) const { return string_literal(body, node.value, span); }
  ExprId operator()(const syntax::NameExpr& node) const { return check_name(body, node.name, hint); }
  ExprId operator()(const syntax::MemberExpr& node) const { return check_member(body, node, span, hint); }
  ExprId operator()(const syntax::IndexExpr& node) const { return check_element(body, node, span); }
  ExprId operator()(const syntax::CallExpr& node) const { return check_call(body, node, span, hint); }
  ExprId operator()(const syntax::UnaryExpr& node) const { return check_unary(body, node, span, hint); }
  ExprId operator()(const syntax::BinaryExpr& node) const { return check_binary(body, node, span, hint); }
  ExprId operator()(const syntax::ParenExpr& node) const { return check_expression(body, *node.inner, hint); }
  ExprId operator()(const syntax::ListExpr& node) const { return check_list(body, node, span, held()); }
  ExprId operator()(const syntax::MapExpr& node) const { return check_map(body, node, span, held()); }
  ExprId operator()(const syntax::Comprehension& node) const { return check_comprehension(body, node, span, held()); }
  ExprId operator()(const syntax::IsExpr& node) const { return check_is(body, node, span); }
  ExprId operator()(const syntax::MatchExpr& node) const { return check_match(body, node, span, hint); }

  ExprId operator()(const syntax::ConditionalExpr& node) const {
    const ExprId condition = check_condition(body, *node.condition);
    const Peers arms = check_alike(body, {node.then_value.get(), node.else_value.get()}, hint, "the arms of `?:`");
    return operation(body, Op::Conditional, *arms.type, span, {condition, arms.values[0], arms.values[1]});
  }
};

} // namespace

ExprId check_expression(Body& body, const syntax::Expr& expr, Hint hint) {
  if (&expr == body.awaited.first)
    return body.read_local(body.awaited.second, expr.span);
  const Nested nested(body.context);
  return std::visit(ExpressionChecker{body, expr.span, hint}, expr.node);
}

ExprId check_value(Body& body, const syntax::Expr& expr, Hint hint) {
  const ExprId value = check_expression(body, expr, hint);
  if (body.type_of(value) != ir::signal_type)
    return value;
  Diagnostic& diagnostic = body.error(codes::no_value, expr.span, "this gives no value");
  if (body[value].op == Op::Call)
    diagnostic.with_help("a function that gives one names its type, as in `fn f() -> int`");
  return body.invalid(expr.span);
}

ExprId check_as(Body& body, const syntax::Expr& expr, TypeId type, const std::string& destination) {
  return convert(body, check_value(body, expr, type), type, destination);
}

ExprId check_sought(Body& body, const syntax::Expr& expr, TypeId type, const std::string& destination) {
  return check_as(body, expr, without_ranges(body, type, expr.span), destination);
}

ExprId check_condition(Body& body, const syntax::Expr& expr) {
  return check_as(body, expr, ir::bool_type, "a condition");
}

ExprId check_index(Body& body, const syntax::Expr& expr) { return check_as(body, expr, ir::int_type, "an index"); }

void check_unusable(Body& body, const syntax::Expr& expr) { check_expression(body, expr, ir::error_type); }

const syntax::Name* bare_name(const syntax::Expr& expr) {
  const auto* node = std::get_if<syntax::NameExpr>(&expr.node);
  return node ? &node->name : nullptr;
}

} // namespace devsc::check
