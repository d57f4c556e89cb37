#include "text/json.h"

#include "collections/value.h"
#include "text/format.h"

namespace devs {
namespace {

void append_json_entries(std::string& out, const TypeInfo& type, const Block* block, std::int64_t ticks_per_second) {
  const bool has_keys = type.kind != TypeKind::List;
  const std::size_t start = out.size();
  out += '[';
  for (const void* entry : ordered_entries(type, block)) {
    if (out.size() > start + 1)
      out += ',';
    if (has_keys) {
      out += '[';
      append_json(out, *type.key, entry, ticks_per_second);
      out += ',';
    }
    append_json(out, *type.element, field_of(entry, type.element_offset), ticks_per_second);
    if (has_keys)
      out += ']';
  }
  out += ']';
}

} // namespace

void append_json_fields(std::string& out, Slice<FieldInfo> fields, const void* record, std::int64_t ticks_per_second) {
  out += '{';
  for (const FieldInfo& field : fields) {
    out.append(&field == fields.begin() ? "\"" : ",\"").append(field.name).append("\":");
    append_json(out, *field.type, field_of(record, field.offset), ticks_per_second);
  }
  out += '}';
}

void append_json(std::string& out, const TypeInfo& type, const void* value, std::int64_t ticks_per_second) {
  if (type.kind == TypeKind::Signal) {
    out += "null";
  } else if (type.kind == TypeKind::Struct) {
    append_json_fields(out, type.fields, value, ticks_per_second);
  } else if (type.kind == TypeKind::List || type.kind == TypeKind::Heap || type.kind == TypeKind::Map) {
    append_json_entries(out, type, block_of(value), ticks_per_second);
  } else {
    const std::size_t start = out.size();
    append_value(out, type, value, ticks_per_second);
    const bool is_word = (type.kind == TypeKind::Real || type.kind == TypeKind::Time) && out.back() > '9';
    if (is_word || type.kind == TypeKind::Enum || type.kind == TypeKind::Dist)
      out.insert(start, 1, '"') += '"';
  }
}

} // namespace devs
