#pragma once

// A binary heap, ordered by key and then by arrival. What is pushed is moved in, and what is taken is moved out.

#include "collections/block.h"
#include "collections/key_order.h"

#include <vector>

namespace devs {

/// Operations for entries of one size, with one kind of key, which are several times quicker than general ones.
struct HeapOperations {
  void (*push)(Pool& pool, const TypeInfo& type, Block*& heap, const void* key, const void* element);
  /// Takes the entry that is stored at `index`, where 0 is the top.
  void (*take)(Pool& pool, const TypeInfo& type, Block*& heap, std::uint32_t index, void* element);
};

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
  if (type.key_order == KeyOrder::Word && type.element->size == sizeof(std::int64_t))
    return HeapOf<KeyOrder::Word, word_entry>::operations();
  return with_key_order(type, [](auto order) { return HeapOf<order.value, 0>::operations(); });
}

/// Takes the first equal element, if there is one.
bool heap_remove(Pool& pool, const TypeInfo& type, Block*& heap, const void* element, void* taken);

/// What a walk of a heap in order keeps: a list, itself a heap, of the places of the entries that may come next.
inline constexpr TypeInfo heap_frontier{
    .name = "heap", .kind = TypeKind::List, .managed = true, .size = sizeof(void*), .stride = sizeof(std::uint64_t)};

/// The entry that comes after this one, which is not the last. The frontier starts as null, at the top, and is the
/// caller's to release.
const std::byte* heap_next(Pool& pool, const TypeInfo& type, const Block* heap, const std::byte* entry,
                           Block*& frontier);

std::vector<const void*> heap_in_order(const TypeInfo& type, const Block* heap);

} // namespace devs
