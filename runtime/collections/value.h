#pragma once

// Values of any type, handled through their TypeInfo. A value is addressed by a pointer to its bytes.

#include "collections/pool.h"
#include "devs/type_info.h"

#include <compare>
#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace devs {

/// Thrown when a value, or the network, outgrows one of devs/limits.h.
class LimitReached : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// For a bool, int, time or enum.
std::int64_t load_integer(const TypeInfo& type, const void* value);
void store_integer(const TypeInfo& type, void* value, std::int64_t integer);

/// For a string, collection or dist.
inline Block* const& block_of(const void* value) { return *static_cast<Block* const*>(value); }
inline Block*& block_of(void* value) { return *static_cast<Block**>(value); }
inline std::uint32_t length_of(const Block* block) { return block ? block->length : 0; }

inline const void* field_of(const void* value, std::uint32_t offset) {
  return static_cast<const std::byte*>(value) + offset;
}
inline void* field_of(void* value, std::uint32_t offset) { return static_cast<std::byte*>(value) + offset; }

/// The bytes of a string or dist.
std::string_view bytes_of(const Block* block);
Block* make_bytes(Pool& pool, std::string_view bytes);

/// The entries of a list, heap or map, in the order in which the language shows them.
std::vector<const void*> ordered_entries(const TypeInfo& type, const Block* block);

/// Adds to the end of a list, or under `key` (null for a list; never NaN) to a heap or map, sharing what the key and
/// element hold. In a map it replaces the element of an equal key.
void add_entry(Pool& pool, const TypeInfo& type, Block*& block, const void* key, const void* element);

/// Counts one more, or one fewer, reference to every block that the value holds.
void retain(const TypeInfo& type, const void* value);
void release(Pool& pool, const TypeInfo& type, const void* value);

/// Copies `from` into the uninitialised `to`, sharing nothing, so that it may come from an unrelated pool.
void clone(Pool& pool, const TypeInfo& type, const void* from, void* to);

/// The language's `==` and `<`.
std::partial_ordering compare(const TypeInfo& type, const void* a, const void* b);

/// The same, and quicker for what keys usually are: an int or a time, or a struct that starts with some.
inline std::partial_ordering compare_keys(const TypeInfo& type, const void* a, const void* b) {
  const auto is_word = [](const TypeInfo& part) { return part.kind == TypeKind::Int || part.kind == TypeKind::Time; };
  const auto word = [](const void* value) { return *static_cast<const std::int64_t*>(value); };
  if (is_word(type))
    return word(a) <=> word(b);
  if (type.kind != TypeKind::Struct)
    return compare(type, a, b);
  for (const FieldInfo& field : type.fields) {
    if (!is_word(*field.type))
      return compare(type, a, b);
    if (const auto order = word(field_of(a, field.offset)) <=> word(field_of(b, field.offset)); std::is_neq(order))
      return order;
  }
  return std::partial_ordering::equivalent;
}

/// Owns one value, which starts as zero bytes. The pool must outlive it.
class Value {
public:
  Value(Pool& pool, const TypeInfo& type);
  Value(const Value&) = delete;
  Value(Value&& other) noexcept = default;
  Value& operator=(const Value&) = delete;
  Value& operator=(Value&& other) noexcept;
  ~Value();

  const TypeInfo& type() const { return *type_; }
  void* data() { return words_.data(); }
  const void* data() const { return words_.data(); }

private:
  Pool* pool_;
  const TypeInfo* type_;
  std::vector<std::uint64_t> words_;
};

/// Whether the field of the struct at `value` belongs to the variant that this has, or to every one.
inline bool is_in_use(const TypeInfo& type, const FieldInfo& field, const void* value) {
  return field.variant == every_variant || field.variant == load_integer(*type.fields[0].type, value);
}

} // namespace devs
