#pragma once

// A map starts as a sorted ring. That is the quickest form while it is small, and at any size while it changes only
// near its ends, as a queue does. The first change that would move many entries makes it a tree, until it is next
// empty.

#include "collections/key_order.h"
#include "collections/ring.h"

#include <vector>

namespace devs {

/// Gives the entry, or null.
std::byte* map_find(const TypeInfo& type, const Block* map, const void* key);

/// Entry number `index` in the order of the keys, given the one before it.
const std::byte* map_next(const TypeInfo& type, const Block* map, const std::byte* entry, std::uint32_t index);

const std::byte* tree_first(const TypeInfo& type, const Block* map);

/// For a map that is not empty.
inline const std::byte* map_first(const TypeInfo& type, const Block* map) {
  return is_ring(type, *map) ? ring_entry(type, map, 0) : tree_first(type, map);
}

/// Gives the element under `key`, ready to be changed. A missing key is added, with an element of zero bytes.
std::byte* map_element(Pool& pool, const TypeInfo& type, Block*& map, const void* key);

/// Moves the element under `key` to `taken`, if there is one.
bool map_remove(Pool& pool, const TypeInfo& type, Block*& map, const void* key, void* taken);

std::vector<const void*> map_in_order(const TypeInfo& type, const Block* map);

// The commonest cases of adding and removing, for generated code to try first. Each gives null if it does not apply.

inline bool is_plain_ring(const TypeInfo& type, const Block* map) {
  return type.key_order != KeyOrder::General && map && references(*map) == 1 && is_ring(type, *map);
}

/// Gives an uninitialised entry for a key that is greater than all the others.
[[gnu::always_inline]] inline std::byte* try_append(const TypeInfo& type, Block* map, const void* key) {
  if (!is_plain_ring(type, map) || map->length == map->capacity ||
      (map->length != 0 && !key_is_less(type, ring_entry(type, map, map->length - 1), key)))
    return nullptr;
  return ring_entry(type, map, map->length++);
}

/// Takes the first entry if it has this key. It stays readable until the map next changes.
[[gnu::always_inline]] inline const std::byte* try_take_first(const TypeInfo& type, Block* map, const void* key) {
  if (!is_plain_ring(type, map) || map->length == 0)
    return nullptr;
  const auto* first = reinterpret_cast<const std::int64_t*>(ring_entry(type, map, 0));
  const auto* wanted = static_cast<const std::int64_t*>(key);
  for (std::size_t word = 0; word < words_in_key(type); ++word)
    if (first[word] != wanted[word])
      return nullptr;
  return drop_front(type, map);
}

} // namespace devs
