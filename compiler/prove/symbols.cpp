#include "prove/symbols.h"

#include "evaluate/variants.h"
#include "explore/samples.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace devsc::prove {
namespace {

constexpr std::size_t most_leaves = 2'000;
constexpr std::int64_t longest_decoded_list = 8;

} // namespace

using evaluate::Value;
using ir::TypeKind;

std::int64_t ordinal_of(double real) {
  if (std::isnan(real))
    return nan_ordinal;
  const auto magnitude = std::bit_cast<std::int64_t>(std::fabs(real));
  return std::signbit(real) ? -1 - magnitude : magnitude;
}

double real_of_ordinal(std::int64_t ordinal) {
  return ordinal < 0 ? -std::bit_cast<double>(-1 - ordinal) : std::bit_cast<double>(ordinal);
}

const std::vector<Leaf>& Symbols::leaves(ir::TypeId id) {
  if (const auto known = leaves_.find(id); known != leaves_.end())
    return known->second;
  const ir::Type& type = program_.types[id];
  std::vector<Leaf> found;
  if (type.kind != TypeKind::Struct)
    found.push_back({id});
  if (is_collection(type.kind))
    found.push_back({id, true});
  for (const ir::Field& field : type.fields) {
    for (const Leaf inner : leaves(field.type))
      found.push_back({inner.type, inner.is_contents, inner.may_be_blank || field.variant != ir::every_variant});
  }
  if (found.size() > most_leaves)
    throw GiveUp();
  return leaves_[id] = std::move(found);
}

std::size_t Symbols::offset(ir::TypeId structure, std::size_t field) {
  std::size_t offset = 0;
  for (std::size_t i = 0; i < field; ++i)
    offset += leaves(program_.types[structure].fields[i].type).size();
  return offset;
}

std::optional<Interval> Symbols::shape_interval(Leaf leaf) const {
  const ir::Type& type = program_.types[leaf.type];
  switch (type.kind) {
  case TypeKind::Bool:
    return std::nullopt;
  case TypeKind::Signal:
    return Interval{0, 0};
  case TypeKind::Enum:
    return Interval{0, std::max<Wide>(type.variants.size(), 1) - 1};
  case TypeKind::Time:
    return any_time;
  case TypeKind::Real:
    return any_real;
  case TypeKind::List:
  case TypeKind::Heap:
  case TypeKind::Map:
    return leaf.is_contents ? any_int : any_length;
  case TypeKind::Error:
  case TypeKind::Int:
  case TypeKind::String:
  case TypeKind::Struct:
  case TypeKind::Dist:
    break;
  }
  return any_int;
}

Symbol Symbols::fresh(ir::TypeId id) {
  Symbol symbol;
  for (const Leaf leaf : leaves(id)) {
    const ir::Type& type = program_.types[leaf.type];
    const Interval bounds{type.low.kind == ir::Bound::Kind::Constant ? type.low.value : INT64_MIN,
                          type.high.kind == ir::Bound::Kind::Constant ? type.high.value : INT64_MAX};
    // An interval holds on every trail, so an empty one would prove anything.
    const bool is_range = type.kind == TypeKind::Int && !leaf.may_be_blank && bounds.low <= bounds.high;
    symbol.push_back(terms_.fresh(is_range ? bounds : shape_interval(leaf)));
  }
  return symbol;
}

Symbol Symbols::held(const std::string& family, ir::TypeId type, Term contents, Term at) {
  Symbol symbol;
  for (const Leaf leaf : leaves(type))
    symbol.push_back(terms_.apply(family + std::to_string(symbol.size()), shape_interval(leaf), contents, at));
  return symbol;
}

Symbol Symbols::literal(const Value& value, ir::TypeId id) {
  const ir::Type& type = program_.types[id];
  if (type.kind == TypeKind::Bool)
    return {value.integer() != 0 ? always : never};
  if (value.is_integer() || value.is_real())
    return {terms_.number(value.is_real() ? ordinal_of(value.real()) : value.integer())};
  if (value.is_text()) {
    const auto name = std::ranges::find(texts_, value.text()) - texts_.begin();
    if (std::cmp_equal(name, texts_.size()))
      texts_.push_back(value.text());
    return {terms_.number(name)};
  }
  if (is_collection(type.kind))
    return {terms_.number(value.items().size() / (type.kind == TypeKind::List ? 1 : 2)), terms_.fresh(any_int)};
  if (type.kind == TypeKind::Dist)
    return fresh(id);
  Symbol symbol;
  for (std::size_t i = 0; i < type.fields.size(); ++i)
    std::ranges::copy(literal(value.items()[i], type.fields[i].type), std::back_inserter(symbol));
  return symbol;
}

Value Symbols::decode(const Symbol& symbol, ir::TypeId id, const std::function<std::int64_t(Term)>& value_of) {
  const ir::Type& type = program_.types[id];
  Value::Items items;
  if (type.kind == TypeKind::Struct) {
    for (std::size_t i = 0; i < type.fields.size(); ++i)
      items.push_back(decode({symbol.begin() + static_cast<std::ptrdiff_t>(offset(id, i)), symbol.end()},
                             type.fields[i].type, value_of));
    return evaluate::struct_of(program_.types, id, std::move(items));
  }
  const std::int64_t first = value_of(symbol[0]);
  switch (type.kind) {
  case TypeKind::Real:
    return Value::of_real(real_of_ordinal(first));
  case TypeKind::String:
    return Value::of_text(first >= 0 && std::cmp_less(first, texts_.size()) ? texts_[first] : std::to_string(first));
  case TypeKind::List:
    for (std::int64_t i = 0; i < std::min(first, longest_decoded_list); ++i) {
      const bool is_flat = std::ranges::none_of(leaves(type.element), &Leaf::is_contents);
      const Value::Items made_up = explore::samples(program_, type.element);
      if (is_flat)
        items.push_back(decode(held("element", type.element, symbol[1], terms_.number(i)), type.element, value_of));
      else if (!made_up.empty())
        items.push_back(made_up.front());
    }
    return Value::of_items(std::move(items));
  case TypeKind::Heap:
  case TypeKind::Map:
    return first == 0 ? Value::of_items({}) : explore::samples(program_, id).front();
  case TypeKind::Dist:
    return explore::samples(program_, id).front();
  case TypeKind::Error:
  case TypeKind::Signal:
  case TypeKind::Bool:
  case TypeKind::Int:
  case TypeKind::Time:
  case TypeKind::Enum:
  case TypeKind::Struct:
    break;
  }
  // The solver says nothing of terms that its question did not hold.
  const Interval interval = shape_interval({id}).value_or(Interval{0, 1});
  return Value::of_integer(static_cast<std::int64_t>(std::clamp<Wide>(first, interval.low, interval.high)));
}

Symbol Symbols::choice(Term condition, const Symbol& then, const Symbol& otherwise) {
  Symbol symbol;
  for (std::size_t i = 0; i < then.size(); ++i)
    symbol.push_back(terms_.choice(condition, then[i], otherwise[i]));
  return symbol;
}

Term Symbols::identical(const Symbol& a, const Symbol& b) {
  Term all = always;
  for (std::size_t i = 0; i < a.size(); ++i)
    all = terms_.both(all, terms_.equal(a[i], b[i]));
  return all;
}

Term Symbols::real_at_most(Term a, Term b) {
  // NaN has the greatest ordinal, so it is at most only itself. The two zeros have different ordinals, but are equal.
  const Term zeros = terms_.both(terms_.equal(a, terms_.number(0)), terms_.equal(b, terms_.number(-1)));
  return terms_.either(terms_.between(a, b, terms_.number(infinite_ordinal)), zeros);
}

Term Symbols::leaf_equal(Leaf leaf, Term a, Term b) {
  const TypeKind kind = program_.types.kind(leaf.type);
  if (kind == TypeKind::Real)
    return terms_.both(real_at_most(a, b), real_at_most(b, a));
  return kind == TypeKind::Dist || leaf.is_contents ? terms_.fresh(std::nullopt) : terms_.equal(a, b);
}

Term Symbols::equal(ir::TypeId type, const Symbol& a, const Symbol& b) {
  const std::vector<Leaf>& parts = leaves(type);
  Term all = always;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Term empty = parts[i].is_contents ? terms_.equal(a[i - 1], terms_.number(0)) : never;
    all = terms_.both(all, terms_.either(empty, leaf_equal(parts[i], a[i], b[i])));
  }
  return all;
}

Term Symbols::leaf_less(Leaf leaf, Term a, Term b) {
  if (leaf.type == ir::real_type)
    return terms_.both(real_at_most(a, b), terms_.negation(real_at_most(b, a)));
  if (leaf.type == ir::string_type)
    return terms_.both(terms_.negation(terms_.equal(a, b)), terms_.apply("before", std::nullopt, a, b));
  return terms_.less(a, b);
}

Term Symbols::less(ir::TypeId type, const Symbol& a, const Symbol& b) {
  const std::vector<Leaf>& parts = leaves(type);
  Term rest = never;
  for (std::size_t i = parts.size(); i-- > 0;) {
    const TypeKind kind = program_.types.kind(parts[i].type);
    const bool is_total =
        kind == TypeKind::Int || kind == TypeKind::Time || kind == TypeKind::Enum || kind == TypeKind::String;
    if (!is_total && (kind != TypeKind::Real || parts.size() > 1))
      return terms_.fresh(std::nullopt);
    rest = terms_.either(leaf_less(parts[i], a[i], b[i]), terms_.both(terms_.equal(a[i], b[i]), rest));
  }
  return rest;
}

} // namespace devsc::prove
