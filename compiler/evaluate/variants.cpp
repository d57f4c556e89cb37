#include "evaluate/variants.h"

#include "evaluate/distribution.h"

#include <utility>

namespace devsc::evaluate {

Value blank(const ir::Types& types, ir::TypeId type) {
  Value::Items items;
  switch (types.kind(type)) {
  case ir::TypeKind::Error:
  case ir::TypeKind::Signal:
  case ir::TypeKind::Bool:
  case ir::TypeKind::Int:
  case ir::TypeKind::Time:
  case ir::TypeKind::Enum:
    return Value::of_integer(0);
  case ir::TypeKind::Real:
    return Value::of_real(0);
  case ir::TypeKind::String:
    return Value::of_text("");
  case ir::TypeKind::Dist:
    return constant_distribution(types, types[type].element, Value::of_integer(0));
  case ir::TypeKind::Struct:
    for (const ir::Field& field : types[type].fields)
      items.push_back(blank(types, field.type));
    break;
  case ir::TypeKind::List:
  case ir::TypeKind::Heap:
  case ir::TypeKind::Map:
    break;
  }
  return Value::of_items(std::move(items));
}

bool is_in_use(const ir::Field& field, const Value::Items& items) {
  return field.variant == ir::every_variant ||
         (items[ir::tag_field].is_known() && items[ir::tag_field].integer() == field.variant);
}

Value struct_of(const ir::Types& types, ir::TypeId type, Value::Items items) {
  for (std::size_t i = 0; i < items.size(); ++i)
    if (const ir::Field& field = types[type].fields[i]; !is_in_use(field, items))
      items[i] = blank(types, field.type);
  return Value::of_items(std::move(items));
}

} // namespace devsc::evaluate
