#include "check/type_rules.h"

#include "check/optionals.h"
#include "check/structs.h"

#include <algorithm>

namespace devsc::check {
namespace {

TypeId with_parts(const Body& body, TypeId like, const std::vector<TypeId>& parts, Span span) {
  const ir::Type& type = body.types[like];
  if (parts == parts_of(type))
    return like;
  if (std::ranges::find(parts, ir::error_type) != parts.end())
    return ir::error_type;
  if (body.types.is_optional(like))
    return optional_type(body, parts.front(), span);
  if (type.kind == TypeKind::Struct)
    return struct_type(body.environment, body.context.structs.at(like).symbol, parts, span);
  return body.types.intern(
      {.kind = type.kind, .key = parts.size() == 2 ? parts.front() : ir::error_type, .element = parts.back()});
}

bool is_bounded_by_parameter(const ir::Type& type) {
  return type.low.kind == ir::Bound::Kind::Member || type.high.kind == ir::Bound::Kind::Member;
}

TypeId widen_ranges(const Body& body, TypeId id, bool (*chosen)(const ir::Type&), Span span) {
  const ir::Type& type = body.types[id];
  if (type.kind == TypeKind::Int)
    return chosen(type) ? ir::int_type : id;
  std::vector<TypeId> parts = parts_of(type);
  for (TypeId& part : parts)
    part = widen_ranges(body, part, chosen, span);
  return with_parts(body, id, parts, span);
}

std::optional<TypeId> common_by_parts(const Body& body, TypeId a, TypeId b, Span span) {
  std::vector<TypeId> parts = parts_of(body.types[a]);
  const std::vector<TypeId> others = parts_of(body.types[b]);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::optional<TypeId> part = common_type(body, parts[i], others[i], span);
    if (!part)
      return std::nullopt;
    parts[i] = *part;
  }
  return with_parts(body, a, parts, span);
}

} // namespace

bool is_number(TypeKind kind) { return kind == TypeKind::Int || kind == TypeKind::Real; }

bool can_be_drawn(TypeId type) {
  return type == ir::bool_type || type == ir::int_type || type == ir::real_type || type == ir::time_type;
}

std::vector<TypeId> parts_of(const ir::Type& type) {
  if (type.kind == TypeKind::Heap || type.kind == TypeKind::Map)
    return {type.key, type.element};
  if (type.kind == TypeKind::List || type.kind == TypeKind::Dist)
    return {type.element};
  return type.arguments;
}

bool is_ordered(const ir::Types& types, TypeId type, BoolOrder bools) {
  const TypeKind kind = types.kind(type);
  if (kind == TypeKind::Struct)
    return !types.is_optional(type) && std::ranges::all_of(types[type].fields, [&](const ir::Field& field) {
      return is_ordered(types, field.type, bools);
    });
  if (kind == TypeKind::Bool)
    return bools == BoolOrder::FalseFirst;
  return is_scalar(kind) || kind == TypeKind::Error;
}

TypeId computed_type(const ir::Types& types, TypeId type) {
  return types.kind(type) == TypeKind::Int ? ir::int_type : type;
}

TypeId without_ranges(const Body& body, TypeId type, Span span) {
  return widen_ranges(body, type, [](const ir::Type&) { return true; }, span);
}

bool has_parameter_bounds(const ir::Types& types, TypeId type) {
  return is_bounded_by_parameter(types[type]) ||
         std::ranges::any_of(parts_of(types[type]), [&](TypeId part) { return has_parameter_bounds(types, part); });
}

TypeId without_parameter_bounds(const Body& body, TypeId type, Span span) {
  return widen_ranges(body, type, is_bounded_by_parameter, span);
}

std::optional<TypeId> common_type(const Body& body, TypeId a, TypeId b, Span span) {
  if (a == b)
    return a;
  if (a == ir::error_type || b == ir::error_type)
    return ir::error_type;
  if (body.types.is_optional(a) || body.types.is_optional(b)) {
    const std::optional<TypeId> held = common_type(body, held_type(body.types, a), held_type(body.types, b), span);
    return held ? std::optional(optional_type(body, *held, span)) : std::nullopt;
  }
  const ir::Type& left = body.types[a];
  const ir::Type& right = body.types[b];
  if (is_number(left.kind) && is_number(right.kind))
    return left.kind == right.kind ? ir::int_type : ir::real_type;
  if (left.kind == TypeKind::Dist)
    return right.kind != TypeKind::Dist && common_type(body, left.element, b, span) == left.element ? std::optional(a)
                                                                                                    : std::nullopt;
  if (right.kind == TypeKind::Dist)
    return common_type(body, b, a, span);
  if (left.kind != right.kind || left.kind == TypeKind::Enum || left.origin != right.origin)
    return std::nullopt;
  return common_by_parts(body, a, b, span);
}

TypeId held_type(const ir::Types& types, TypeId type) {
  return types.is_optional(type) ? types[type].arguments[0] : type;
}

Hint held_hint(const ir::Types& types, Hint hint) { return hint ? Hint(held_type(types, *hint)) : hint; }

Hint plain_hint(const ir::Types& types, Hint hint) {
  hint = held_hint(types, hint);
  return hint && types.kind(*hint) == TypeKind::Dist ? types[*hint].element : hint;
}

} // namespace devsc::check
