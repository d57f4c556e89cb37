#include "collections/map.h"

#include "collections/map_tree.h"

#include <algorithm>
#include <cstring>

namespace devs {
namespace {

/// For what does not compare keys.
using AnyTree = MapTree<KeyOrder::General>;

/// Where a key is in a ring, or would go.
struct RingPlace {
  std::uint32_t index = 0;
  bool is_found = false;
};

template <KeyOrder Order>
RingPlace locate(const TypeInfo& type, const Block* ring, const void* key) {
  if (!ring || ring->length == 0)
    return {};
  std::uint32_t last = ring->length - 1;
  if (key_is_less<Order>(type, ring_entry(type, ring, last), key))
    return {.index = ring->length};
  if (!key_is_less<Order>(type, ring_entry(type, ring, 0), key))
    last = 0;
  for (std::uint32_t first = 0; first < last;) {
    const std::uint32_t middle = (first + last) / 2;
    const bool is_later = key_is_less<Order>(type, ring_entry(type, ring, middle), key);
    first = is_later ? middle + 1 : first;
    last = is_later ? last : middle;
  }
  return {.index = last, .is_found = !key_is_less<Order>(type, key, ring_entry(type, ring, last))};
}

/// Moving this much takes about as long as a change to a tree.
bool is_near_an_end(const TypeInfo& type, const Block* ring, std::uint32_t index) {
  constexpr std::size_t most_moved = 4096;
  const std::uint32_t moved = std::min(index, length_of(ring) - index);
  return moved <= 1 || std::size_t{moved} * type.stride <= most_moved;
}

void make_tree(Pool& pool, const TypeInfo& type, Block*& ring) {
  reallocate(pool, type, ring, ring->length + 1); // which puts the first entry first
  const AnyTree tree(type, ring);
  tree.set_root(tree.link_sorted(1, ring->length + 1));
}

std::byte* fill_entry(const TypeInfo& type, std::byte* entry, const void* key) {
  std::memset(entry, 0, type.stride);
  std::memcpy(entry, key, type.key->size);
  if (type.key->managed)
    retain(*type.key, key);
  return entry;
}

void empty_entry(Pool& pool, const TypeInfo& type, const std::byte* entry, void* taken) {
  std::memcpy(taken, entry + type.element_offset, type.element->size);
  if (type.key->managed)
    release(pool, *type.key, entry);
}

template <KeyOrder Order>
std::byte* find_entry(const TypeInfo& type, const Block* map, const void* key) {
  if (!map || is_ring(type, *map)) {
    const RingPlace place = locate<Order>(type, map, key);
    return place.is_found ? ring_entry(type, map, place.index) : nullptr;
  }
  const MapTree<Order> tree(type, map);
  const MapNode node = tree.find(key);
  return node != 0 ? tree.entry(node) : nullptr;
}

template <KeyOrder Order>
std::byte* find_or_add_entry(Pool& pool, const TypeInfo& type, Block*& map, const void* key) {
  if (!map || is_ring(type, *map)) {
    const RingPlace place = locate<Order>(type, map, key);
    if (place.is_found) {
      unshare(pool, type, map);
      return ring_entry(type, map, place.index);
    }
    if (is_near_an_end(type, map, place.index)) {
      make_room(pool, type, map);
      return fill_entry(type, open_gap(type, map, place.index), key);
    }
    make_tree(pool, type, map);
  }
  if (const MapNode node = MapTree<Order>(type, map).find(key)) {
    unshare(pool, type, map);
    return AnyTree(type, map).entry(node);
  }
  make_room(pool, type, map);
  const MapTree<Order> tree(type, map);
  const MapNode added = ++map->length;
  fill_entry(type, tree.entry(added), key);
  tree.set_root(tree.insert(tree.root(), added));
  return tree.entry(added);
}

template <KeyOrder Order>
bool remove_entry(Pool& pool, const TypeInfo& type, Block*& map, const void* key, void* taken) {
  if (!map || is_ring(type, *map)) {
    const RingPlace place = locate<Order>(type, map, key);
    if (!place.is_found)
      return false;
    if (is_near_an_end(type, map, place.index)) {
      unshare(pool, type, map);
      empty_entry(pool, type, ring_entry(type, map, place.index), taken);
      close_gap(type, map, place.index);
      return true;
    }
    make_tree(pool, type, map);
  }
  const MapNode node = MapTree<Order>(type, map).find(key);
  if (node == 0)
    return false;
  unshare(pool, type, map);
  const MapTree<Order> tree(type, map);
  tree.set_root(tree.unlink(tree.root(), node));
  empty_entry(pool, type, tree.entry(node), taken);
  if (const MapNode last = map->length--; last != node)
    tree.relocate(last, node);
  return true;
}

} // namespace

std::byte* map_find(const TypeInfo& type, const Block* map, const void* key) {
  return with_key_order(type, [&](auto order) { return find_entry<order.value>(type, map, key); });
}

const std::byte* map_next(const TypeInfo& type, const Block* map, const std::byte* entry, std::uint32_t index) {
  if (is_ring(type, *map))
    return ring_entry(type, map, index);
  return with_key_order(type, [&](auto order) {
    const MapTree<order.value> tree(type, map);
    return tree.entry(tree.first_after(entry));
  });
}

const std::byte* tree_first(const TypeInfo& type, const Block* map) {
  const AnyTree tree(type, map);
  return tree.entry(tree.first(tree.root()));
}

std::byte* map_element(Pool& pool, const TypeInfo& type, Block*& map, const void* key) {
  return with_key_order(type, [&](auto order) { return find_or_add_entry<order.value>(pool, type, map, key); }) +
         type.element_offset;
}

bool map_remove(Pool& pool, const TypeInfo& type, Block*& map, const void* key, void* taken) {
  return with_key_order(type, [&](auto order) { return remove_entry<order.value>(pool, type, map, key, taken); });
}

std::vector<const void*> map_in_order(const TypeInfo& type, const Block* map) {
  std::vector<const void*> order;
  order.reserve(map->length);
  if (const AnyTree tree(type, map); !is_ring(type, *map))
    tree.collect(tree.root(), order);
  else
    for (std::uint32_t index = 0; index < map->length; ++index)
      order.push_back(ring_entry(type, map, index));
  return order;
}

} // namespace devs
