#include "collections/map.h"

#include "collections/value.h"
#include "devs/limits.h"

#include <algorithm>
#include <cstring>

namespace devs {
namespace {

/// An entry's index plus one; 0 is no node.
using MapNode = std::uint32_t;

constexpr int link_bits = 29;
static_assert(limits::collection_length < (1 << link_bits));

struct MapLinks {
  std::uint64_t left : link_bits;
  std::uint64_t right : link_bits;
  std::uint64_t height : 6;
};
static_assert(sizeof(MapLinks) == entry_trailer_size);

class MapTree {
public:
  MapTree(const TypeInfo& type, const Block* map) : type_(type), map_(const_cast<Block*>(map)) {}

  std::byte* entry(MapNode node) const { return map_->entries() + (std::size_t{node - 1} * type_.stride); }
  MapLinks& links(MapNode node) const {
    return *reinterpret_cast<MapLinks*>(entry(node) + type_.stride - entry_trailer_size);
  }

  MapNode find(const void* key) const {
    MapNode node = map_->head;
    while (node != 0) {
      const std::partial_ordering order = compare_key(key, node);
      if (std::is_eq(order))
        break;
      node = child(node, std::is_gt(order));
    }
    return node;
  }

  MapNode first(MapNode node) const {
    while (links(node).left != 0)
      node = links(node).left;
    return node;
  }

  /// These give the subtree's new root.
  MapNode insert(MapNode root, MapNode added) const {
    if (root == 0) {
      links(added) = {.left = 0, .right = 0, .height = 1};
      return added;
    }
    const bool right = std::is_gt(compare_key(entry(added), root));
    set_child(root, right, insert(child(root, right), added));
    return balance(root);
  }

  MapNode unlink(MapNode root, MapNode removed) const {
    if (root != removed) {
      const bool right = std::is_gt(compare_key(entry(removed), root));
      set_child(root, right, unlink(child(root, right), removed));
      return balance(root);
    }
    if (links(root).right == 0)
      return links(root).left;
    const MapNode successor = first(links(root).right);
    const MapNode rest = unlink(links(root).right, successor);
    links(successor) = {.left = links(root).left, .right = rest, .height = 0};
    return balance(successor);
  }

  /// Moves a node to an unused entry.
  void relocate(MapNode from, MapNode to) const {
    std::memcpy(entry(to), entry(from), type_.stride);
    if (map_->head == from) {
      map_->head = to;
      return;
    }
    for (MapNode parent = map_->head;;) {
      const bool right = std::is_gt(compare_key(entry(to), parent));
      if (child(parent, right) == from) {
        set_child(parent, right, to);
        return;
      }
      parent = child(parent, right);
    }
  }

  void collect(MapNode node, std::vector<const void*>& order) const {
    for (; node != 0; node = links(node).right) {
      collect(links(node).left, order);
      order.push_back(entry(node));
    }
  }

private:
  std::partial_ordering compare_key(const void* key, MapNode node) const {
    return compare_keys(*type_.key, key, entry(node));
  }

  MapNode child(MapNode node, bool right) const { return right ? links(node).right : links(node).left; }
  void set_child(MapNode node, bool right, MapNode to) const {
    if (right)
      links(node).right = to;
    else
      links(node).left = to;
  }

  int height(MapNode node) const { return node == 0 ? 0 : static_cast<int>(links(node).height); }
  int lean(MapNode node) const { return height(links(node).right) - height(links(node).left); }
  void measure(MapNode node) const {
    links(node).height = 1 + std::max(height(links(node).left), height(links(node).right));
  }

  MapNode raise_child(MapNode node, bool right) const {
    const MapNode raised = child(node, right);
    set_child(node, right, child(raised, !right));
    set_child(raised, !right, node);
    measure(node);
    measure(raised);
    return raised;
  }

  [[gnu::always_inline]] MapNode balance(MapNode node) const {
    const int left_height = height(links(node).left), right_height = height(links(node).right);
    const int tilt = right_height - left_height;
    if (tilt < -1 || tilt > 1)
      return rotate(node, tilt);
    links(node).height = 1 + std::max(left_height, right_height);
    return node;
  }

  [[gnu::noinline]] MapNode rotate(MapNode node, int tilt) const {
    const bool right = tilt > 0;
    if (lean(child(node, right)) * tilt < 0)
      set_child(node, right, raise_child(child(node, right), !right));
    return raise_child(node, right);
  }

  const TypeInfo& type_;
  Block* map_;
};

MapNode find_node(const TypeInfo& type, const Block* map, const void* key) {
  return map ? MapTree(type, map).find(key) : 0;
}

} // namespace

std::byte* map_find(const TypeInfo& type, const Block* map, const void* key) {
  const MapNode node = find_node(type, map, key);
  return node != 0 ? MapTree(type, map).entry(node) : nullptr;
}

const std::byte* map_first(const TypeInfo& type, const Block* map) {
  const MapTree tree(type, map);
  return length_of(map) != 0 ? tree.entry(tree.first(map->head)) : nullptr;
}

std::byte* map_element(Pool& pool, const TypeInfo& type, Block*& map, const void* key) {
  if (const MapNode node = find_node(type, map, key)) {
    unshare(pool, type, map);
    return MapTree(type, map).entry(node) + type.element_offset;
  }
  make_room(pool, type, map);
  const MapTree tree(type, map);
  const MapNode added = ++map->length;
  std::memset(tree.entry(added), 0, type.stride);
  std::memcpy(tree.entry(added), key, type.key->size);
  if (type.key->managed)
    retain(*type.key, key);
  map->head = tree.insert(map->head, added);
  return tree.entry(added) + type.element_offset;
}

bool map_remove(Pool& pool, const TypeInfo& type, Block*& map, const void* key, void* taken) {
  const MapNode node = find_node(type, map, key);
  if (node == 0)
    return false;
  unshare(pool, type, map);
  const MapTree tree(type, map);
  map->head = tree.unlink(map->head, node);
  std::memcpy(taken, tree.entry(node) + type.element_offset, type.element->size);
  if (type.key->managed)
    release(pool, *type.key, tree.entry(node));
  if (const MapNode last = map->length--; last != node)
    tree.relocate(last, node);
  return true;
}

std::vector<const void*> map_in_order(const TypeInfo& type, const Block* map) {
  std::vector<const void*> order;
  order.reserve(map->length);
  MapTree(type, map).collect(map->head, order);
  return order;
}

} // namespace devs
