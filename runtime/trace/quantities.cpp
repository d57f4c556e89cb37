#include "trace/quantities.h"

#include "collections/value.h"
#include "text/format.h"

namespace devs {
namespace {

void add_quantities(std::vector<Quantity>& found, Slice<FieldInfo> fields, const std::string& prefix,
                    std::uint32_t base) {
  for (const FieldInfo& field : fields) {
    const std::string name = prefix + field.name;
    const std::uint32_t offset = base + field.offset;
    const TypeKind kind = field.type->kind;
    if (kind == TypeKind::Struct)
      add_quantities(found, field.type->fields, name + ".", offset);
    else
      found.push_back({name, field.type, offset});
    if (kind == TypeKind::List || kind == TypeKind::Heap || kind == TypeKind::Map)
      found.push_back({"len(" + name + ")", field.type, offset, true});
  }
}

} // namespace

std::vector<Quantity> quantities_of(Slice<FieldInfo> fields) {
  std::vector<Quantity> found;
  add_quantities(found, fields, "", 0);
  return found;
}

std::int64_t load_integer(const Quantity& quantity, const void* record) {
  const void* value = field_of(record, quantity.offset);
  return quantity.is_length ? length_of(block_of(value)) : load_integer(*quantity.type, value);
}

void append_quantity(std::string& out, const Quantity& quantity, const void* record, std::int64_t ticks_per_second) {
  if (quantity.is_length)
    append_int(out, load_integer(quantity, record));
  else
    append_value(out, *quantity.type, field_of(record, quantity.offset), ticks_per_second);
}

} // namespace devs
