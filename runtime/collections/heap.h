#pragma once

// A binary heap, ordered by key and then by arrival. What is pushed is moved in, and what is taken is moved out.

#include "collections/block.h"

#include <vector>

namespace devs {

/// Operations for entries of one size, with one kind of key, which are several times quicker than general ones.
struct HeapOperations {
  void (*push)(Pool& pool, const TypeInfo& type, Block*& heap, const void* key, const void* element);
  /// Takes the entry that is stored at `index`, where 0 is the top.
  void (*take)(Pool& pool, const TypeInfo& type, Block*& heap, std::uint32_t index, void* element);
};

enum class KeyOrder : std::uint8_t { Integer, Real, General };

/// `Stride` is 0 for any size.
template <KeyOrder Order, std::uint32_t Stride>
struct HeapOf {
  static void push(Pool& pool, const TypeInfo& type, Block*& heap, const void* key, const void* element);
  static void take(Pool& pool, const TypeInfo& type, Block*& heap, std::uint32_t index, void* element);
  static constexpr HeapOperations operations() { return {.push = push, .take = take}; }
};

/// An entry with a key and an element of one word each.
inline constexpr std::uint32_t word_entry = 16 + entry_trailer_size;

inline HeapOperations heap_operations(const TypeInfo& type) {
  const bool holds_words = type.element->size == sizeof(std::int64_t);
  if (type.key->kind == TypeKind::Int || type.key->kind == TypeKind::Time)
    return holds_words ? HeapOf<KeyOrder::Integer, word_entry>::operations()
                       : HeapOf<KeyOrder::Integer, 0>::operations();
  return type.key->kind == TypeKind::Real ? HeapOf<KeyOrder::Real, 0>::operations()
                                          : HeapOf<KeyOrder::General, 0>::operations();
}

/// Takes the first equal element, if there is one.
bool heap_remove(Pool& pool, const TypeInfo& type, Block*& heap, const void* element, void* taken);

std::vector<const void*> heap_in_order(const TypeInfo& type, const Block* heap);

} // namespace devs
