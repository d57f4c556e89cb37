#include "evaluate/value.h"

#include <algorithm>
#include <utility>

namespace devsc::evaluate {

Value Value::of_integer(std::int64_t value) {
  Value made;
  made.data_ = value;
  return made;
}

Value Value::of_real(double value) {
  Value made;
  made.data_ = value;
  return made;
}

Value Value::of_text(std::string value) {
  Value made;
  made.data_ = std::make_shared<const std::string>(std::move(value));
  return made;
}

Value Value::of_items(Items items) {
  Value made;
  made.data_ = std::make_shared<Items>(std::move(items));
  return made;
}

bool Value::is_wholly_known() const {
  return has_items() ? std::ranges::all_of(items(), &Value::is_wholly_known) : is_known();
}

Value::Items& Value::own_items() {
  auto& items = std::get<SharedItems>(data_);
  if (items.use_count() > 1)
    items = std::make_shared<Items>(*items);
  return *items;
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

ir::TypeId item_type(const ir::Type& type, std::size_t index) {
  if (type.kind == ir::TypeKind::Struct)
    return type.fields[index].type;
  return type.kind == ir::TypeKind::List || index % 2 == 1 ? type.element : type.key;
}

} // namespace devsc::evaluate
