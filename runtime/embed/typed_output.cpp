#include "embed/typed_output.h"

#include "devs/limits.h"
#include "text/format.h"
#include "text/tagged.h"

#include <utility>

namespace devs {
namespace {

/// The text must outlive the value, and have a NUL after it.
devs_value text_value(std::string_view text) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the length goes with it
  return {.kind = DEVS_TEXT, .length = text.size(), .as = {.text = text.data()}};
}

} // namespace

TypedOutput::TypedOutput(const TypeInfo& type, const void* value, std::int64_t ticks_per_second) {
  Walk walk{.ticks_per_second = ticks_per_second};
  root_ = copy(type, value, walk);
}

// Shared parts can make the copy far larger than the value.
void TypedOutput::Walk::count(std::size_t more) {
  bytes += more;
  if (std::cmp_greater(bytes, limits::collection_length))
    throw LimitReached("a typed output would take more than " + std::to_string(limits::collection_length) + " bytes");
}

devs_value TypedOutput::copy(const TypeInfo& type, const void* value, Walk& walk) {
  switch (type.kind) {
  case TypeKind::Signal:
    break;
  case TypeKind::Bool:
    return {.kind = DEVS_BOOL, .as = {.integer = load_integer(type, value)}};
  case TypeKind::Int:
    return {.kind = DEVS_INT, .as = {.integer = load_integer(type, value)}};
  case TypeKind::Time:
    return {.kind = DEVS_TIME, .as = {.integer = load_integer(type, value)}};
  case TypeKind::Real:
    return {.kind = DEVS_REAL, .as = {.real = *static_cast<const double*>(value)}};
  case TypeKind::Enum:
    return text_value(type.variants[load_integer(type, value)]);
  case TypeKind::String:
    return keep_text(std::string(bytes_of(block_of(value))), walk);
  case TypeKind::Dist: {
    std::string text;
    append_value(text, type, value, walk.ticks_per_second);
    return keep_text(std::move(text), walk);
  }
  case TypeKind::Struct:
    return copy_struct(type, value, walk);
  case TypeKind::List:
  case TypeKind::Heap:
  case TypeKind::Map:
    return copy_entries(type, block_of(value), walk);
  }
  return {.kind = DEVS_NONE};
}

devs_value TypedOutput::copy_struct(const TypeInfo& type, const void* value, Walk& walk) {
  if (is_plain_struct(type))
    return copy_fields(type.fields, value, walk);
  const std::int64_t tag = tag_of(type, value);
  if (is_optional(type))
    return tag == 0 ? devs_value{} : copy(without_optional(type), field_of(value, held_field(type).offset), walk);
  const devs_value name = text_value(variants_of(type)[tag]);
  const Slice<FieldInfo> payload = payload_of(type, tag);
  return payload.size == 0 ? name : keep_items(DEVS_MAP, {name, copy_fields(payload, value, walk)}, walk);
}

devs_value TypedOutput::copy_fields(Slice<FieldInfo> fields, const void* record, Walk& walk) {
  std::vector<devs_value> items;
  items.reserve(2 * fields.size);
  for (const FieldInfo& field : fields) {
    items.push_back(text_value(field.name));
    items.push_back(copy(*field.type, field_of(record, field.offset), walk));
  }
  return keep_items(DEVS_MAP, std::move(items), walk);
}

devs_value TypedOutput::copy_entries(const TypeInfo& type, const Block* block, Walk& walk) {
  const Descent::Level level(walk.descent);
  std::vector<devs_value> items;
  for (const void* entry : ordered_entries(type, block)) {
    const devs_value element = copy(*type.element, field_of(entry, type.element_offset), walk);
    if (type.kind == TypeKind::Map)
      items.push_back(copy(*type.key, entry, walk));
    items.push_back(type.kind == TypeKind::Heap ? keep_items(DEVS_LIST, {copy(*type.key, entry, walk), element}, walk)
                                                : element);
  }
  return keep_items(type.kind == TypeKind::Map ? DEVS_MAP : DEVS_LIST, std::move(items), walk);
}

devs_value TypedOutput::keep_text(std::string text, Walk& walk) {
  walk.count(text.size());
  return text_value(texts_.emplace_front(std::move(text)));
}

devs_value TypedOutput::keep_items(devs_kind kind, std::vector<devs_value> items, Walk& walk) {
  walk.count(items.size() * sizeof(devs_value));
  const std::vector<devs_value>& kept = items_.emplace_front(std::move(items));
  return {.kind = kind, .length = kept.size() / (kind == DEVS_MAP ? 2 : 1), .as = {.items = kept.data()}};
}

} // namespace devs
