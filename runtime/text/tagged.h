#pragma once

// The parts of optionals and of enums with payloads; see StructForm.

#include "collections/value.h"

#include <algorithm>

namespace devs {

inline bool is_optional(const TypeInfo& type) { return type.form == StructForm::Optional; }
inline bool has_payloads(const TypeInfo& type) { return type.form == StructForm::Variants; }
inline bool is_plain_struct(const TypeInfo& type) {
  return type.kind == TypeKind::Struct && type.form == StructForm::Plain;
}

inline const TypeInfo& tag_type(const TypeInfo& type) { return *type.fields[0].type; }
inline std::int64_t tag_of(const TypeInfo& type, const void* value) { return load_integer(tag_type(type), value); }

inline const FieldInfo& held_field(const TypeInfo& optional) { return optional.fields[1]; }
inline const TypeInfo& without_optional(const TypeInfo& type) {
  return is_optional(type) ? *held_field(type).type : type;
}
const TypeInfo& without_optional(const TypeInfo&& type) = delete;

/// Marks an optional as having a value, and gives the place for it.
inline void* hold(const TypeInfo& optional, void* value) {
  store_integer(tag_type(optional), value, 1);
  return field_of(value, held_field(optional).offset);
}

/// Of an enum, with payloads or without. Empty for any other type.
inline Slice<const char*> variants_of(const TypeInfo& type) {
  return has_payloads(type) ? tag_type(type).variants : type.variants;
}

/// The fields that are in use with this tag, which lie side by side.
inline Slice<FieldInfo> payload_of(const TypeInfo& type, std::int64_t tag) {
  const auto is_its = [&](const FieldInfo& field) { return field.variant == tag; };
  const FieldInfo* first = std::ranges::find_if(type.fields, is_its);
  return {first, static_cast<std::size_t>(std::find_if_not(first, type.fields.end(), is_its) - first)};
}

} // namespace devs
