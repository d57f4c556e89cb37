#include "evaluate/value.h"

#include "random/stream.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace devsc::evaluate {

Value Value::of_text(std::string value) { return {Kind::Text, 0, std::make_shared<std::string>(std::move(value))}; }

Value Value::of_items(Items items) { return {Kind::Items, 0, std::make_shared<Items>(std::move(items))}; }

void Value::refuse_kind() { throw std::logic_error("the evaluator met a value of the wrong kind"); }

bool Value::is_wholly_known() const {
  return has_items() ? std::ranges::all_of(items(), &Value::is_wholly_known) : is_known();
}

Value::Items& Value::own_items() {
  if (as(Kind::Items).shares_items())
    shared_ = std::make_shared<Items>(items());
  return *static_cast<Items*>(shared_.get());
}

std::partial_ordering compare(const Value& a, const Value& b) {
  if (a.is_integer())
    return a.integer() <=> b.integer();
  if (a.is_real())
    return a.real() <=> b.real();
  if (a.is_text())
    return a.text() <=> b.text();
  const Value::Items& left = a.items();
  const Value::Items& right = b.items();
  return std::lexicographical_compare_three_way(left.begin(), left.end(), right.begin(), right.end(), compare);
}

std::uint64_t fingerprint(const Value& value, std::uint64_t seed) {
  if (value.is_integer())
    return devs::derive_key(seed, value.integer());
  if (value.is_real())
    return devs::derive_key(seed, std::bit_cast<std::uint64_t>(value.real()));
  if (value.is_text())
    return devs::derive_key(seed, std::hash<std::string>()(value.text()));
  for (const Value& item : value.items())
    seed = fingerprint(item, seed);
  return devs::derive_key(seed, value.items().size());
}

ir::TypeId item_type(const ir::Type& type, std::size_t index) {
  if (type.kind == ir::TypeKind::Struct)
    return type.fields[index].type;
  return type.kind == ir::TypeKind::List || index % 2 == 1 ? type.element : type.key;
}

} // namespace devsc::evaluate
