#pragma once

// A list is a ring whose capacity is a power of two. Callers check indices, and own what they take out or put in.

#include "collections/block.h"

namespace devs {

/// Gives the new, uninitialised last element.
inline std::byte* list_push(Pool& pool, const TypeInfo& type, Block*& list) {
  make_room(pool, type, list);
  Block* block = list;
  return entry_at(type, block, block->length++);
}

/// These give the element taken, which stays readable until the list next changes.
inline const std::byte* list_pop_front(Pool& pool, const TypeInfo& type, Block*& list) {
  unshare(pool, type, list);
  Block* block = list;
  const std::byte* element = entry_at(type, block, 0);
  block->head = (block->head + 1) & (block->capacity - 1);
  --block->length;
  return element;
}

inline const std::byte* list_pop_back(Pool& pool, const TypeInfo& type, Block*& list) {
  unshare(pool, type, list);
  Block* block = list;
  return entry_at(type, block, --block->length);
}

/// Gives the new, uninitialised element.
std::byte* list_insert(Pool& pool, const TypeInfo& type, Block*& list, std::uint32_t index);
void list_remove(Pool& pool, const TypeInfo& type, Block*& list, std::uint32_t index, void* taken);
bool list_contains(const TypeInfo& type, const Block* list, const void* element);
Block* list_repeat(Pool& pool, const TypeInfo& type, const void* element, std::uint64_t count);

} // namespace devs
