#include "trace/quantities.h"

#include "collections/value.h"
#include "text/format.h"
#include "text/tagged.h"

#include <algorithm>

namespace devs {
namespace {

void add_quantities(std::vector<Quantity>& found, const Quantity& whole) {
  const TypeInfo& type = *whole.type;
  if (type.kind != TypeKind::Struct)
    found.push_back(whole);
  if (type.kind == TypeKind::List || type.kind == TypeKind::Heap || type.kind == TypeKind::Map)
    found.push_back({"len(" + whole.name + ")", &type, whole.offset, true, whole.guards});
  for (const FieldInfo& field : type.fields) {
    Quantity part{whole.name, field.type, whole.offset + field.offset, false, whole.guards};
    if (field.variant != every_variant)
      part.guards.push_back({&tag_type(type), whole.offset, field.variant});
    if (is_plain_struct(type))
      part.name.append(".").append(field.name);
    else if (is_optional(type) && field.variant == every_variant)
      part.name = "has(" + whole.name + ")";
    else if (has_payloads(type) && field.variant != every_variant)
      part.name.append(".").append(variants_of(type)[field.variant]).append(".").append(field.name);
    add_quantities(found, part);
  }
}

} // namespace

bool Quantity::is_in_use(const void* record) const {
  return std::ranges::all_of(guards, [&](const Guard& guard) {
    return load_integer(*guard.tag, field_of(record, guard.offset)) == guard.variant;
  });
}

std::vector<Quantity> quantities_of(Slice<FieldInfo> fields) {
  std::vector<Quantity> found;
  for (const FieldInfo& field : fields)
    add_quantities(found, {field.name, field.type, field.offset});
  return found;
}

std::int64_t load_integer(const Quantity& quantity, const void* record) {
  const void* value = field_of(record, quantity.offset);
  return quantity.is_length ? length_of(block_of(value)) : load_integer(*quantity.type, value);
}

void append_quantity(std::string& out, const Quantity& quantity, const void* record, std::int64_t ticks_per_second) {
  if (!quantity.is_in_use(record))
    out += "none";
  else if (quantity.is_length)
    append_int(out, load_integer(quantity, record));
  else
    append_value(out, *quantity.type, field_of(record, quantity.offset), ticks_per_second);
}

} // namespace devs
