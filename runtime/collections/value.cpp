#include "collections/value.h"

#include "base/unicode.h"
#include "collections/descent.h"
#include "collections/encoding.h"
#include "collections/heap.h"
#include "collections/list.h"
#include "collections/map.h"

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

namespace devs {
namespace {

constexpr TypeInfo byte_string{
    .name = "string", .kind = TypeKind::String, .managed = true, .size = sizeof(void*), .stride = 1};

std::partial_ordering compare_values(const TypeInfo& type, const void* a, const void* b, Descent& descent);

std::partial_ordering compare_entries(const TypeInfo& type, const void* a, const void* b, Descent& descent) {
  const std::partial_ordering keys =
      type.key ? compare_values(*type.key, a, b, descent) : std::partial_ordering::equivalent;
  return std::is_neq(keys) ? keys
                           : compare_values(*type.element, field_of(a, type.element_offset),
                                            field_of(b, type.element_offset), descent);
}

std::partial_ordering compare_collections(const TypeInfo& type, const Block* a, const Block* b, Descent& descent) {
  const Descent::Level level(descent);
  const std::uint32_t length = length_of(a);
  if (length != length_of(b))
    return length <=> length_of(b);
  const bool is_list = type.kind == TypeKind::List;
  const auto left = ordered_entries(type, is_list ? nullptr : a);
  const auto right = ordered_entries(type, is_list ? nullptr : b);
  for (std::uint32_t index = 0; index < length; ++index) {
    const std::partial_ordering order =
        is_list ? compare_entries(type, entry_at(type, a, index), entry_at(type, b, index), descent)
                : compare_entries(type, left[index], right[index], descent);
    if (std::is_neq(order))
      return order;
  }
  return std::partial_ordering::equivalent;
}

std::partial_ordering compare_values(const TypeInfo& type, const void* a, const void* b, Descent& descent) {
  switch (type.kind) {
  case TypeKind::Signal:
    break;
  case TypeKind::Bool:
  case TypeKind::Int:
  case TypeKind::Time:
  case TypeKind::Enum:
    return load_integer(type, a) <=> load_integer(type, b);
  case TypeKind::Real:
    return *static_cast<const double*>(a) <=> *static_cast<const double*>(b);
  case TypeKind::String:
  case TypeKind::Dist:
    return bytes_of(block_of(a)) <=> bytes_of(block_of(b));
  case TypeKind::Struct:
    for (const FieldInfo& field : type.fields)
      if (const auto order = compare_values(*field.type, field_of(a, field.offset), field_of(b, field.offset), descent);
          std::is_neq(order))
        return order;
    break;
  case TypeKind::List:
  case TypeKind::Heap:
  case TypeKind::Map:
    return compare_collections(type, block_of(a), block_of(b), descent);
  }
  return std::partial_ordering::equivalent;
}

} // namespace

std::int64_t load_integer(const TypeInfo& type, const void* value) {
  switch (type.size) {
  case sizeof(std::int8_t):
    return *static_cast<const std::int8_t*>(value);
  case sizeof(std::int16_t):
    return *static_cast<const std::int16_t*>(value);
  case sizeof(std::int32_t):
    return *static_cast<const std::int32_t*>(value);
  default:
    return *static_cast<const std::int64_t*>(value);
  }
}

void store_integer(const TypeInfo& type, void* value, std::int64_t integer) {
  static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
  std::memcpy(value, &integer, type.size);
}

std::string_view bytes_of(const Block* block) {
  return block ? std::string_view(reinterpret_cast<const char*>(block->entries()), block->length) : "";
}

Block* make_bytes(Pool& pool, std::string_view bytes) {
  if (bytes.empty())
    return nullptr;
  check_length(byte_string, bytes.size());
  Block* block = allocate_block(pool, byte_string, static_cast<std::uint32_t>(bytes.size()));
  block->length = block->capacity;
  block->head = continuation_bytes(bytes);
  std::memcpy(block->entries(), bytes.data(), bytes.size());
  return block;
}

std::vector<const void*> ordered_entries(const TypeInfo& type, const Block* block) {
  if (!block)
    return {};
  if (type.kind != TypeKind::List)
    return type.kind == TypeKind::Heap ? heap_in_order(type, block) : map_in_order(type, block);
  std::vector<const void*> order(block->length);
  for (std::uint32_t index = 0; index < block->length; ++index)
    order[index] = entry_at(type, block, index);
  return order;
}

void add_entry(Pool& pool, const TypeInfo& type, Block*& block, const void* key, const void* element) {
  retain(*type.element, element);
  if (type.kind == TypeKind::Heap) {
    retain(*type.key, key);
    heap_operations(type).push(pool, type, block, key, element);
    return;
  }
  std::byte* place = type.kind == TypeKind::List ? list_push(pool, type, block) : map_element(pool, type, block, key);
  if (type.kind == TypeKind::Map)
    release(pool, *type.element, place);
  std::copy_n(static_cast<const std::byte*>(element), type.element->size, place);
}

void retain(const TypeInfo& type, const void* value) {
  if (!type.managed)
    return;
  if (type.kind != TypeKind::Struct)
    retain_block(block_of(value));
  for (const FieldInfo& field : type.fields)
    retain(*field.type, field_of(value, field.offset));
}

void release(Pool& pool, const TypeInfo& type, const void* value) {
  if (!type.managed)
    return;
  if (type.kind != TypeKind::Struct && block_of(value))
    release_block(pool, type, block_of(value));
  for (const FieldInfo& field : type.fields)
    release(pool, *field.type, field_of(value, field.offset));
}

void clone(Pool& pool, const TypeInfo& type, const void* from, void* to) {
  if (!type.managed) {
    std::copy_n(static_cast<const std::byte*>(from), type.size, static_cast<std::byte*>(to));
    return;
  }
  std::string encoded;
  encode(type, from, encoded);
  std::string_view in = encoded;
  decode(pool, type, in, to);
}

std::partial_ordering compare(const TypeInfo& type, const void* a, const void* b) {
  Descent descent;
  return compare_values(type, a, b, descent);
}

Value::Value(Pool& pool, const TypeInfo& type)
    : pool_(&pool), type_(&type),
      words_(std::max<std::size_t>(1, (type.size + sizeof(std::uint64_t) - 1) / sizeof(std::uint64_t))) {}

Value& Value::operator=(Value&& other) noexcept {
  std::swap(pool_, other.pool_);
  std::swap(type_, other.type_);
  std::swap(words_, other.words_);
  return *this;
}

Value::~Value() {
  if (!words_.empty())
    release(*pool_, *type_, data());
}

} // namespace devs
