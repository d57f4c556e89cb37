#pragma once

// A list is a ring. Callers check indices, and own what they take out or put in.

#include "collections/ring.h"

namespace devs {

/// Gives the new, uninitialised last element.
inline std::byte* list_push(Pool& pool, const TypeInfo& type, Block*& list) {
  make_room(pool, type, list);
  Block* block = list;
  return ring_entry(type, block, block->length++);
}

/// These give the element taken, which stays readable until the list next changes.
inline const std::byte* list_pop_front(Pool& pool, const TypeInfo& type, Block*& list) {
  unshare(pool, type, list);
  return drop_front(type, list);
}

inline const std::byte* list_pop_back(Pool& pool, const TypeInfo& type, Block*& list) {
  unshare(pool, type, list);
  Block* block = list;
  return ring_entry(type, block, --block->length);
}

/// Gives the new, uninitialised element.
std::byte* list_insert(Pool& pool, const TypeInfo& type, Block*& list, std::uint32_t index);
void list_remove(Pool& pool, const TypeInfo& type, Block*& list, std::uint32_t index, void* taken);
bool list_contains(const TypeInfo& type, const Block* list, const void* element);
Block* list_repeat(Pool& pool, const TypeInfo& type, const void* element, std::uint64_t count);

} // namespace devs
