#include "check/peers.h"

#include "check/calls.h"
#include "check/convert.h"
#include "check/expressions.h"
#include "check/names.h"
#include "check/type_rules.h"
#include "check/variants.h"

#include <algorithm>

namespace devsc::check {
namespace {

/// The parts of an expression that a hint passes to. Empty for one that a hint does not pass through.
std::vector<const syntax::Expr*> hinted_parts(const syntax::Expr& expr) {
  std::vector<const syntax::Expr*> parts;
  if (const auto* paren = std::get_if<syntax::ParenExpr>(&expr.node)) {
    parts = {paren->inner.get()};
  } else if (const auto* unary = std::get_if<syntax::UnaryExpr>(&expr.node)) {
    parts = {unary->operand.get()};
  } else if (const auto* binary = std::get_if<syntax::BinaryExpr>(&expr.node)) {
    using enum syntax::BinaryOp;
    if (binary->op == Add || binary->op == Subtract || binary->op == Remainder)
      parts = {binary->right.get(), binary->left.get()};
  } else if (const auto* conditional = std::get_if<syntax::ConditionalExpr>(&expr.node)) {
    parts = {conditional->then_value.get(), conditional->else_value.get()};
  } else if (const auto* match = std::get_if<syntax::MatchExpr>(&expr.node)) {
    for (const syntax::MatchExprArm& arm : match->arms) {
      if (std::ranges::any_of(arm.patterns, [](const syntax::Pattern& pattern) { return pattern.fields.has_value(); }))
        return {}; // its value may be of a name that is not known out here
      parts.push_back(arm.value.get());
    }
  } else if (const auto* list = std::get_if<syntax::ListExpr>(&expr.node)) {
    for (const syntax::ExprPtr& element : list->elements)
      parts.push_back(element.get());
  } else if (const auto* call = std::get_if<syntax::CallExpr>(&expr.node)) {
    const syntax::Name* callee = bare_name(*call->callee);
    if (callee && (callee->text == "min" || callee->text == "max"))
      for (const syntax::Argument& argument : call->arguments)
        parts.push_back(argument.value.get());
  }
  return parts;
}

/// An int says less about the others than a wish for a real or a distribution does, which it can meet.
Hint hint_for_next(const Body& body, std::optional<TypeId> so_far, Hint outer, Span span) {
  if (!so_far)
    return outer;
  const std::optional<TypeId> with_outer = outer ? common_type(body, *so_far, *outer, span) : std::nullopt;
  return without_ranges(body, with_outer.value_or(*so_far), span);
}

/// The first value that cannot join those before it, and one that it clashes with.
void report_clash(const Body& body, const std::vector<ExprId>& values, std::string_view what) {
  TypeId so_far = body.type_of(values.front());
  for (const ExprId value : values) {
    const std::optional<TypeId> joined = common_type(body, so_far, body.type_of(value), body[value].span);
    if (joined && value != values.back()) {
      so_far = *joined;
      continue;
    }
    const auto type_name = [&](TypeId type) { return body.types.name(computed_type(body.types, type)); };
    Diagnostic& diagnostic =
        body.error(codes::type_mismatch, body[value].span, fmt::format("{} must have one type", what))
            .with_label(fmt::format("this is of type `{}`", type_name(body.type_of(value))))
            .with_secondary(body[values.front()].span,
                            fmt::format("this is of type `{}`", type_name(body.type_of(values.front()))));
    if (body.type_of(value) == ir::time_type)
      suggest_conversion(body, diagnostic, values.front(), ir::time_type);
    else
      suggest_conversion(body, diagnostic, value, so_far);
    return;
  }
}

} // namespace

Pliancy pliancy(const Body& body, const syntax::Expr& expr) {
  if (const auto* number = std::get_if<syntax::NumberLiteral>(&expr.node))
    return number->unit ? Pliancy::None : Pliancy::Literal;
  if (std::holds_alternative<syntax::InfLiteral>(expr.node))
    return Pliancy::Infinity;
  if (const syntax::Name* name = bare_name(expr)) {
    if (names_a_value(body, name->text))
      return Pliancy::None;
    return name->text == "none" && nearest_enums(body, name->text).empty() ? Pliancy::Empty : Pliancy::Literal;
  }
  if (const auto* call = std::get_if<syntax::CallExpr>(&expr.node)) {
    const syntax::Name* callee = bare_name(*call->callee);
    if (callee && names_a_payload(body, callee->text) && !is_declared_callable(body, callee->text))
      return Pliancy::Literal;
    if (callee && callee->text == "parse" && !is_declared_callable(body, callee->text))
      return Pliancy::Empty;
  }
  const std::vector<const syntax::Expr*> parts = hinted_parts(expr);
  Pliancy least =
      parts.empty() && !std::holds_alternative<syntax::ListExpr>(expr.node) ? Pliancy::None : Pliancy::Empty;
  for (const syntax::Expr* part : parts)
    if (least != Pliancy::None)
      least = std::min(least, pliancy(body, *part));
  return least;
}

Peers check_peers(Body& body, const std::vector<const syntax::Expr*>& written, Hint hint,
                  std::span<const Body::Locals> own_names) {
  const auto with_own_names = [&](std::size_t i, auto action) {
    if (own_names.empty())
      return action();
    const Body::Scope scope(body, own_names[i]);
    return action();
  };
  std::multimap<Pliancy, std::size_t> order;
  for (std::size_t i = 0; i < written.size(); ++i)
    order.emplace(with_own_names(i, [&] { return pliancy(body, *written[i]); }), i);
  Peers peers{std::vector<ExprId>(written.size())};
  bool agree = true;
  for (const auto& [precedence, i] : order) {
    const Span span = written[i]->span;
    const Hint wish = hint_for_next(body, peers.type, hint, span);
    peers.values[i] = with_own_names(i, [&] { return check_value(body, *written[i], wish); });
    const TypeId type = body.type_of(peers.values[i]);
    const std::optional<TypeId> joined = common_type(body, peers.type.value_or(type), type, span);
    agree &= joined.has_value();
    peers.type = joined ? joined : peers.type;
  }
  if (!agree && peers.type != ir::error_type)
    peers.type.reset();
  return peers;
}

Peers check_alike(Body& body, const std::vector<const syntax::Expr*>& written, Hint hint, std::string_view what) {
  return make_alike(body, check_peers(body, written, hint), hint, what);
}

Peers make_alike(Body& body, Peers peers, Hint hint, std::string_view what) {
  if (!peers.type && hint && body.types.kind(held_type(body.types, *hint)) == TypeKind::Dist)
    peers.type = hint;
  if (!peers.type)
    report_clash(body, peers.values, what);
  peers.type = peers.type.value_or(ir::error_type);
  for (ExprId& value : peers.values)
    value = convert(body, value, *peers.type, fmt::format("each of {}", what));
  return peers;
}

} // namespace devsc::check
