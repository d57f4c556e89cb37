#include "check/optionals.h"

#include "check/convert.h"
#include "check/expressions.h"
#include "check/peers.h"
#include "check/type_rules.h"
#include "check/types.h"

#include <algorithm>

namespace devsc::check {
namespace {

bool has_variant_none(const ir::Types& types, TypeId type) {
  return std::ranges::find(types.variants(type), "none") != types.variants(type).end();
}

/// Whether it is; if not, that is reported.
bool require_optional(const Body& body, ExprId value, std::string_view place) {
  if (!body.types.is_optional(body.type_of(value)) && !body.failed(value))
    body.error(codes::type_mismatch, body[value].span,
               fmt::format("{} must be optional, but this is of type `{}`", place,
                           body.types.name(computed_type(body.types, body.type_of(value)))))
        .with_help(body[value].op == Op::Index || body[value].op == Op::Lookup
                       ? "`.get(…)` gives `none` where there is no such entry"
                       : "it always has a value, so use it as it is");
  return body.types.is_optional(body.type_of(value));
}

ExprId field_of(const Body& body, ExprId variable, std::uint32_t field) {
  const Span span = body[variable].span;
  return body.make(Op::Field, body.types[body.type_of(variable)].fields[field].type, span,
                   {body.repeat_leaf(variable, span)}, field);
}

} // namespace

TypeId optional_type(const Body& body, TypeId held, Span span) {
  if (held == ir::error_type)
    return held;
  const std::string name = body.types.name(held);
  if (body.types.is_optional(held))
    body.error(codes::bad_type, span, fmt::format("`{}` is optional already, so it cannot be made so again", name))
        .with_help("to tell two kinds of absence apart, declare an enum with payloads");
  else if (has_variant_none(body.types, held))
    body.error(codes::bad_type, span, fmt::format("`{}` has a variant `none`, so it cannot be optional", name))
        .with_help("use that variant for the absent value, or give it another name");
  else if (within_limit(body.environment, {.kind = TypeKind::Struct, .arguments = {held}}, span))
    return body.types.optional(held);
  return ir::error_type;
}

Hint optional_hint(const Body& body, Hint hint) {
  if (!hint || hint == ir::error_type || body.types.is_optional(*hint))
    return hint;
  return has_variant_none(body.types, *hint) ? Hint() : body.types.optional(*hint);
}

ExprId make_none(const Body& body, TypeId optional, Span span) { return body.make(Op::MakeVariant, optional, span); }

ExprId make_some(const Body& body, TypeId optional, ExprId value) {
  return body.make(Op::MakeVariant, body.failed(value) ? ir::error_type : optional, body[value].span, {value}, 1);
}

std::optional<ExprId> convert_to_optional(Body& body, ExprId value, TypeId type, const std::string& destination) {
  const TypeId held = held_type(body.types, type);
  const TypeId from = body.type_of(value);
  const Span span = body[value].span;
  if (!body.types.is_optional(from))
    return make_some(body, type, convert(body, value, held, destination));
  if (!converts_when_run(body.types, from, type))
    return std::nullopt;
  const std::uint32_t local = body.temporary(from, span);
  const ExprId holder = body.read_local(local, span);
  const ExprId converted = convert(body, field_of(body, holder, ir::held_field), held, destination);
  const ExprId result =
      body.make(Op::Conditional, type, span,
                {field_of(body, holder, ir::tag_field), make_some(body, type, converted), make_none(body, type, span)});
  return body.make(Op::Bind, type, span, {value, result}, local);
}

ExprId check_fallback(Body& body, const syntax::BinaryExpr& fallback, Span span, Hint hint) {
  std::optional<ExprId> right;
  if (!hint && pliancy(body, *fallback.left) == Pliancy::Empty) { // as `parse(s)` is
    right = check_value(body, *fallback.right);
    hint = computed_type(body.types, body.type_of(*right));
  }
  const ExprId left = check_value(body, *fallback.left, optional_hint(body, hint));
  const bool is_sound = require_optional(body, left, "the left side of `??`");
  if (!right)
    right =
        check_value(body, *fallback.right, is_sound ? without_ranges(body, body.type_of(left), span) : ir::error_type);
  if (!is_sound || body.failed(*right))
    return body.make(Op::Error, ir::error_type, span, {left, *right});
  const TypeId held = held_type(body.types, body.type_of(left));
  const TypeId type = common_type(body, held, body.type_of(*right), span).value_or(held);
  const ExprId otherwise = convert(body, *right, type, "the right side of `??`");
  const TypeId optional = optional_type(body, held_type(body.types, type), span);
  return body.make(Op::Fallback, type, span, {convert(body, left, optional, "the left side of `??`"), otherwise});
}

ExprId check_if_let(Body& body, const syntax::Name& name, const syntax::Expr& written, ir::Block& before,
                    ir::Block& inside) {
  const ExprId optional = check_value(body, written);
  if (!require_optional(body, optional, "the value of `if let`")) {
    body.declare(name, ir::error_type, LocalRole::HeldValue);
    return body.invalid(written.span);
  }
  // A variable is read again, so that what it holds can be moved out of it if the block assigns it.
  ExprId holder = optional;
  if (body[optional].op != Op::Local && body[optional].op != Op::Member) {
    holder = body.read_local(body.temporary(body.type_of(optional), written.span), written.span);
    before.push_back(body.statement(StmtKind::Declare, written.span, {optional}, body[holder].value));
  }
  const ExprId value = field_of(body, holder, ir::held_field);
  const std::uint32_t local = body.declare(name, body.type_of(value), LocalRole::HeldValue);
  inside.push_back(body.statement(StmtKind::Declare, name.span, {value}, local));
  return field_of(body, holder, ir::tag_field);
}

} // namespace devsc::check
