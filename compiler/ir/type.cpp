#include "ir/type.h"

#include <algorithm>
#include <fmt/core.h>

namespace devsc::ir {
namespace {

std::string identity(const Type& type) {
  std::string text =
      fmt::format("{} {}:{} {}:{} {} {} {}@{}:{}", static_cast<int>(type.kind), static_cast<int>(type.low.kind),
                  type.low.value, static_cast<int>(type.high.kind), type.high.value, index_of(type.key),
                  index_of(type.element), type.name, index_of(type.origin.file), type.origin.begin);
  text += fmt::format(" form {}", static_cast<int>(type.form));
  for (const TypeId argument : type.arguments)
    text += fmt::format(" {}", index_of(argument));
  for (const std::string& variant : type.variants)
    text += " " + variant;
  return text;
}

std::string bound_text(Bound bound) { return bound.kind == Bound::Kind::Constant ? std::to_string(bound.value) : ""; }

template <class Items, class Name>
std::string joined(const Items& items, Name name) {
  std::string text;
  for (const auto& item : items)
    text += (text.empty() ? "" : ", ") + name(item);
  return text;
}

template <class Compare>
bool implies(Bound known, Bound wanted, Compare tighter) {
  if (wanted.kind == Bound::Kind::None || known == wanted)
    return true;
  return known.kind == Bound::Kind::Constant && wanted.kind == Bound::Kind::Constant &&
         tighter(known.value, wanted.value);
}

/// Whether `related` holds between each pair of types that two types of one kind are made from.
template <class Related>
bool all_parts(const Type& a, const Type& b, Related related) {
  return related(a.key, b.key) && related(a.element, b.element) &&
         std::ranges::equal(a.arguments, b.arguments, related);
}

} // namespace

bool is_scalar(TypeKind kind) {
  return kind == TypeKind::Bool || kind == TypeKind::Int || kind == TypeKind::Real || kind == TypeKind::Time ||
         kind == TypeKind::String || kind == TypeKind::Enum;
}

bool is_collection(TypeKind kind) { return kind == TypeKind::List || kind == TypeKind::Heap || kind == TypeKind::Map; }

devs::TypeKind runtime_kind(TypeKind kind) {
  switch (kind) {
  case TypeKind::Bool:
    return devs::TypeKind::Bool;
  case TypeKind::Int:
    return devs::TypeKind::Int;
  case TypeKind::Real:
    return devs::TypeKind::Real;
  case TypeKind::Time:
    return devs::TypeKind::Time;
  case TypeKind::String:
    return devs::TypeKind::String;
  case TypeKind::Enum:
    return devs::TypeKind::Enum;
  case TypeKind::Struct:
    return devs::TypeKind::Struct;
  case TypeKind::List:
    return devs::TypeKind::List;
  case TypeKind::Heap:
    return devs::TypeKind::Heap;
  case TypeKind::Map:
    return devs::TypeKind::Map;
  case TypeKind::Dist:
    return devs::TypeKind::Dist;
  case TypeKind::Error:
  case TypeKind::Signal:
    break;
  }
  return devs::TypeKind::Signal;
}

Types::Types() {
  for (const TypeKind kind : {TypeKind::Error, TypeKind::Signal, TypeKind::Bool, TypeKind::Int, TypeKind::Real,
                              TypeKind::Time, TypeKind::String})
    intern({.kind = kind});
  intern({.kind = TypeKind::List, .element = string_type});
}

TypeId Types::intern(Type type) {
  const auto [entry, added] = by_identity_.try_emplace(identity(type));
  if (added)
    entry->second = types_.add(std::move(type));
  return entry->second;
}

void Types::define_fields(TypeId structure, std::vector<Field> fields) { types_[structure].fields = std::move(fields); }

TypeId Types::optional(TypeId held) {
  return intern({.kind = TypeKind::Struct,
                 .form = StructForm::Optional,
                 .arguments = {held},
                 .fields = {{.name = "has_value", .type = bool_type}, {.name = "value", .type = held, .variant = 1}}});
}

const std::vector<std::string>& Types::variants(TypeId id) const {
  const bool has_tag = is(id, StructForm::Variants) && !types_[id].fields.empty();
  return types_[has_tag ? types_[id].fields[tag_field].type : id].variants;
}

std::string Types::name(TypeId id) const {
  const Type& type = types_[id];
  switch (type.kind) {
  case TypeKind::Error:
    break;
  case TypeKind::Signal:
    return "signal";
  case TypeKind::Bool:
    return "bool";
  case TypeKind::Int:
    if (!type.name.empty())
      return type.name;
    return id == int_type ? "int" : bound_text(type.low) + ".." + bound_text(type.high);
  case TypeKind::Real:
    return "real";
  case TypeKind::Time:
    return "time";
  case TypeKind::String:
    return "string";
  case TypeKind::Enum:
    return type.name.empty() ? "{" + joined(type.variants, std::identity()) + "}" : type.name;
  case TypeKind::Struct:
    if (type.form == StructForm::Optional)
      return name(type.arguments[0]) + "?";
    if (type.arguments.empty())
      return type.name;
    return type.name + "<" + joined(type.arguments, [&](TypeId argument) { return name(argument); }) + ">";
  case TypeKind::List:
    return "list<" + name(type.element) + ">";
  case TypeKind::Heap:
    return "heap<" + name(type.key) + ", " + name(type.element) + ">";
  case TypeKind::Map:
    return "map<" + name(type.key) + ", " + name(type.element) + ">";
  case TypeKind::Dist:
    return "dist<" + name(type.element) + ">";
  }
  return "?";
}

bool Types::same_shape(TypeId a, TypeId b) const {
  if (a == b)
    return true;
  const Type& left = types_[a];
  const Type& right = types_[b];
  return left.kind == right.kind && left.kind != TypeKind::Enum && left.form == right.form &&
         left.origin == right.origin && all_parts(left, right, [&](TypeId x, TypeId y) { return same_shape(x, y); });
}

bool Types::fits(TypeId from, TypeId to) const {
  if (from == to)
    return true;
  const Type& known = types_[from];
  const Type& wanted = types_[to];
  return implies(known.low, wanted.low, std::greater_equal()) && implies(known.high, wanted.high, std::less_equal()) &&
         all_parts(known, wanted, [&](TypeId x, TypeId y) { return fits(x, y); });
}

} // namespace devsc::ir
