#include "collections/ordered_bytes.h"

#include "collections/value.h"

#include <bit>

namespace devs {

void append_ordered(std::string& out, const TypeInfo& type, const void* value) {
  constexpr std::uint64_t sign = std::uint64_t{1} << 63;
  switch (type.kind) {
  case TypeKind::Signal:
    return;
  case TypeKind::Bool:
  case TypeKind::Int:
  case TypeKind::Time:
  case TypeKind::Enum:
    return append_ordered(out, static_cast<std::uint64_t>(load_integer(type, value)) ^ sign);
  case TypeKind::Real: {
    const auto bits = std::bit_cast<std::uint64_t>(*static_cast<const double*>(value) + 0.0); // -0 becomes 0
    return append_ordered(out, (bits & sign) != 0 ? ~bits : bits | sign);
  }
  case TypeKind::String:
  case TypeKind::Dist:
    for (const char byte : bytes_of(block_of(value)))
      out.append({'\1', byte});
    out += '\0';
    return;
  case TypeKind::Struct:
    for (const FieldInfo& field : type.fields)
      append_ordered(out, *field.type, field_of(value, field.offset));
    return;
  case TypeKind::List:
  case TypeKind::Heap:
  case TypeKind::Map:
    append_ordered(out, length_of(block_of(value)));
    for (const void* entry : ordered_entries(type, block_of(value))) {
      if (type.key)
        append_ordered(out, *type.key, entry);
      append_ordered(out, *type.element, field_of(entry, type.element_offset));
    }
  }
}

} // namespace devs
