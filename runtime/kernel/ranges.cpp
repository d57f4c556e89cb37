#include "kernel/ranges.h"

#include "collections/descent.h"
#include "collections/value.h"

namespace devs {
namespace {

struct Stray {
  std::int64_t value;
  IntRange range;
};

std::optional<Stray> find_stray(const TypeInfo& type, const void* value, const void* bounds, Descent& descent) {
  if (!type.ranged)
    return std::nullopt;
  if (type.kind == TypeKind::Int) {
    const Stray stray{.value = load_integer(type, value), .range = range_of(type, bounds)};
    return stray.value < stray.range.low || stray.value > stray.range.high ? std::optional(stray) : std::nullopt;
  }
  if (type.kind == TypeKind::Struct) {
    for (const FieldInfo& field : type.fields)
      if (is_in_use(type, field, value))
        if (const auto stray = find_stray(*field.type, field_of(value, field.offset), bounds, descent))
          return stray;
    return std::nullopt;
  }
  const Descent::Level level(descent);
  for (const void* entry : ordered_entries(type, block_of(value))) {
    if (const auto stray = type.key ? find_stray(*type.key, entry, bounds, descent) : std::nullopt)
      return stray;
    if (const auto stray = find_stray(*type.element, field_of(entry, type.element_offset), bounds, descent))
      return stray;
  }
  return std::nullopt;
}

} // namespace

IntRange range_of(const TypeInfo& type, const void* bounds) {
  const auto end = [&](std::uint32_t offset, std::int64_t constant) {
    return offset != 0 ? *static_cast<const std::int64_t*>(field_of(bounds, offset)) : constant;
  };
  return {.low = end(type.low_offset, type.low), .high = end(type.high_offset, type.high)};
}

std::string range_text(IntRange range) {
  return std::to_string(range.low) + ".." + (range.high == INT64_MAX ? "" : std::to_string(range.high));
}

std::optional<std::string> range_problem(const TypeInfo& type, const void* value, const void* bounds) {
  Descent descent;
  const std::optional<Stray> stray = find_stray(type, value, bounds, descent);
  return stray ? std::optional(outside_range(stray->value, stray->range)) : std::nullopt;
}

std::string outside_range(std::int64_t value, IntRange range) {
  return std::to_string(value) + " is outside the range " + range_text(range);
}

} // namespace devs
