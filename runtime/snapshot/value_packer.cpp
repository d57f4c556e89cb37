#include "collections/block.h"
#include "snapshot/distributions.h"
#include "snapshot/values.h"

#include <algorithm>
#include <span>

namespace devs {

void ValuePacker::pack(Packer& out, const TypeInfo& type, const void* value) {
  constexpr std::size_t worth_sharing = 64;
  switch (type.kind) {
  case TypeKind::Signal:
    out.nil();
    break;
  case TypeKind::Bool:
    out.boolean(load_integer(type, value) != 0);
    break;
  case TypeKind::Int:
  case TypeKind::Time:
    out.integer(load_integer(type, value));
    break;
  case TypeKind::Enum:
    out.text(type.variants[load_integer(type, value)]);
    break;
  case TypeKind::Real:
    out.real(*static_cast<const double*>(value));
    break;
  case TypeKind::Struct:
    pack_struct(out, type, value);
    break;
  case TypeKind::String:
  case TypeKind::Dist:
  case TypeKind::List:
  case TypeKind::Heap:
  case TypeKind::Map:
    const Block* block = block_of(value);
    // A small collection may hold large ones.
    if (piece_ && length_of(block) != 0 && references(*block) != 1 &&
        (std::size_t{block->length} * type.stride >= worth_sharing || has_managed_entries(type)))
      out.natural(share(type, block));
    else
      pack_block(out, type, block);
  }
}

void ValuePacker::pack_fields(Packer& out, Slice<FieldInfo> fields, const void* holder) {
  out.array(fields.size);
  for (const FieldInfo& field : fields)
    pack(out, *field.type, field_of(holder, field.offset));
}

void ValuePacker::pack_struct(Packer& out, const TypeInfo& type, const void* value) {
  if (type.form == StructForm::Plain) {
    out.map(type.fields.size);
    for (const FieldInfo& field : type.fields)
      pack(out.text(field.name), *field.type, field_of(value, field.offset));
    return;
  }
  const auto is_used = [&](const FieldInfo& field) { return is_in_use(type, field, value); };
  const std::span fields(type.fields.begin() + (type.form == StructForm::Optional ? 1 : 0), type.fields.end());
  out.array(std::ranges::count_if(fields, is_used));
  for (const FieldInfo& field : fields)
    if (is_used(field))
      pack(out, *field.type, field_of(value, field.offset));
}

void ValuePacker::pack_block(Packer& out, const TypeInfo& type, const Block* block) {
  if (type.kind == TypeKind::String) {
    out.text(bytes_of(block));
    return;
  }
  if (type.kind == TypeKind::Dist)
    return pack_distribution(out, type.element->kind, bytes_of(block));
  const Descent::Level level(descent_);
  out.array(length_of(block));
  if (type.kind == TypeKind::List) {
    for (std::uint32_t index = 0; index < length_of(block); ++index)
      pack(out, *type.element, ring_entry(type, block, index));
    return;
  }
  for (const void* entry : ordered_entries(type, block)) {
    pack(out.array(2), *type.key, entry);
    pack(out, *type.element, field_of(entry, type.element_offset));
  }
}

std::uint64_t ValuePacker::share(const TypeInfo& type, const Block* block) {
  if (const auto known = shared_.find(block); known != shared_.end())
    return known->second;
  piece_->add(Entry::Shared, 1, [&](Packer& out) { pack_block(out, type, block); });
  return shared_.emplace(block, shared_.size()).first->second;
}

} // namespace devs
