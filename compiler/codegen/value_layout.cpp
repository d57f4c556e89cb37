#include "codegen/value_layout.h"

#include <algorithm>
#include <set>

namespace devsc::codegen {

using ir::TypeKind;

const ValueLayout& TypeLayouts::layout(ir::TypeId type) {
  auto found = layouts_.find(type);
  if (found == layouts_.end())
    found = layouts_.emplace(type, compute_layout(type)).first;
  return found->second;
}

ValueLayout TypeLayouts::compute_layout(ir::TypeId id) {
  const ir::Type& type = (*this)[id];
  const auto scalar = [](std::uint32_t size) { return ValueLayout{.size = size, .alignment = size}; };
  switch (type.kind) {
  case TypeKind::Error:
  case TypeKind::Signal:
    return {};
  case TypeKind::Bool:
    return scalar(1);
  case TypeKind::Enum:
    return scalar(type.variants.size() <= INT8_MAX ? 1 : sizeof(std::int32_t));
  case TypeKind::Int:
  case TypeKind::Real:
  case TypeKind::Time:
    return scalar(sizeof(std::int64_t));
  case TypeKind::Struct:
    break;
  case TypeKind::String:
  case TypeKind::List:
  case TypeKind::Heap:
  case TypeKind::Map:
  case TypeKind::Dist:
    return {.size = sizeof(void*), .alignment = alignof(void*), .managed = true};
  }
  ValueLayout whole;
  for (const ir::Field& field : type.fields) {
    const ValueLayout part = field.is_narrow ? scalar(narrow_size) : layout(field.type);
    whole.size = whole.field_offsets.emplace_back(round_up(whole.size, part.alignment)) + part.size;
    whole.alignment = std::max(whole.alignment, part.alignment);
    whole.managed |= part.managed;
  }
  whole.size = round_up(whole.size, whole.alignment);
  return whole;
}

EntryLayout TypeLayouts::entry_layout(ir::TypeId collection) {
  const ir::Type& type = (*this)[collection];
  if (type.kind == TypeKind::List)
    return {.stride = layout(type.element).size};
  if (type.kind != TypeKind::Heap && type.kind != TypeKind::Map)
    return {};
  constexpr std::uint32_t word = sizeof(std::uint64_t);
  const std::uint32_t offset = round_up(layout(type.key).size, word);
  return {.element_offset = offset,
          .stride = offset + round_up(layout(type.element).size, word) + devs::entry_trailer_size};
}

std::size_t TypeLayouts::words_in(ir::TypeId type) const {
  if (kind(type) == TypeKind::Int || kind(type) == TypeKind::Time)
    return 1;
  std::size_t words = 0;
  for (const ir::Field& field : (*this)[type].fields) {
    const std::size_t more = field.is_narrow ? 0 : words_in(field.type);
    if (more == 0)
      return 0;
    words += more;
  }
  return words;
}

devs::KeyOrder TypeLayouts::key_order(ir::TypeId key) const {
  using enum devs::KeyOrder;
  if (kind(key) == TypeKind::Real)
    return Real;
  if (const std::vector<ir::Field>& fields = (*this)[key].fields; fields.size() == 1)
    return key_order(fields[0].type);
  const std::size_t words = words_in(key);
  return words == 0 ? General : words == 1 ? Word : words == 2 ? TwoWords : Words;
}

bool TypeLayouts::any_part(ir::TypeId type, const std::function<bool(ir::TypeId)>& test) const {
  std::set<ir::TypeId> seen{ir::error_type};
  for (std::vector<ir::TypeId> pending{type}; !pending.empty();) {
    const ir::TypeId next = pending.back();
    pending.pop_back();
    if (!seen.insert(next).second)
      continue;
    if (test(next))
      return true;
    const ir::Type& whole = (*this)[next];
    if (whole.kind != TypeKind::Dist)
      pending.insert(pending.end(), {whole.key, whole.element});
    for (const ir::Field& field : whole.fields)
      pending.push_back(field.type);
  }
  return false;
}

ir::TypeId TypeLayouts::indexed(ir::TypeId message) {
  return tuple("indexed message", {{.name = "index", .type = ir::int_type}, {.name = "message", .type = message}});
}

ir::TypeId TypeLayouts::tuple(std::string name, std::vector<ir::Field> fields) {
  ir::Type description{.kind = TypeKind::Struct, .name = std::move(name)};
  for (const ir::Field& field : fields)
    description.arguments.push_back(field.type);
  const ir::TypeId type = intern(std::move(description));
  define_fields(type, std::move(fields));
  return type;
}

} // namespace devsc::codegen
