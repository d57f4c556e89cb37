#pragma once

// A map as an AVL tree, whose nodes are the entries of one block, linked by number so that the block can be copied
// whole.

#include "collections/block.h"
#include "collections/key_order.h"
#include "devs/limits.h"

#include <algorithm>
#include <cstring>
#include <vector>

namespace devs {

/// An entry's index plus one; 0 is no node.
using MapNode = std::uint32_t;

inline constexpr int link_bits = 29;
static_assert(limits::collection_length < (1 << link_bits));

struct MapLinks {
  std::uint64_t left : link_bits;
  std::uint64_t right : link_bits;
  std::uint64_t height : 6;
};
static_assert(sizeof(MapLinks) == entry_trailer_size);

template <KeyOrder Order>
class MapTree {
public:
  MapTree(const TypeInfo& type, const Block* map) : type_(type), map_(const_cast<Block*>(map)) {}

  std::byte* entry(MapNode node) const { return map_->entries() + (std::size_t{node - 1} * type_.stride); }
  MapLinks& links(MapNode node) const {
    return *reinterpret_cast<MapLinks*>(entry(node) + type_.stride - entry_trailer_size);
  }

  MapNode root() const { return map_->head & ~Block::tree_mark; }
  /// A map with no entries is a ring again.
  void set_root(MapNode node) const { map_->head = node != 0 ? node | Block::tree_mark : 0; }

  MapNode find(const void* key) const {
    MapNode candidate = 0;
    for (MapNode node = root(); node != 0;) {
      const bool right = is_less(entry(node), key);
      candidate = right ? candidate : node;
      node = child(node, right);
    }
    return candidate != 0 && !is_less(key, entry(candidate)) ? candidate : 0;
  }

  MapNode first_after(const void* key) const {
    MapNode candidate = 0;
    for (MapNode node = root(); node != 0;) {
      const bool left = is_less(key, entry(node));
      candidate = left ? node : candidate;
      node = child(node, !left);
    }
    return candidate;
  }

  MapNode first(MapNode node) const {
    while (links(node).left != 0)
      node = links(node).left;
    return node;
  }

  // These give the subtree's new root.

  /// From nodes that are stored in order.
  MapNode link_sorted(MapNode first, MapNode end) const {
    if (first == end)
      return 0;
    const MapNode middle = first + ((end - first) / 2);
    links(middle) = {.left = link_sorted(first, middle), .right = link_sorted(middle + 1, end), .height = 0};
    measure(middle);
    return middle;
  }

  MapNode insert(MapNode top, MapNode added) const {
    if (top == 0) {
      links(added) = {.left = 0, .right = 0, .height = 1};
      return added;
    }
    const bool right = is_less(entry(top), entry(added));
    set_child(top, right, insert(child(top, right), added));
    return balance(top);
  }

  MapNode unlink(MapNode top, MapNode removed) const {
    if (top != removed) {
      const bool right = is_less(entry(top), entry(removed));
      set_child(top, right, unlink(child(top, right), removed));
      return balance(top);
    }
    if (links(top).right == 0)
      return links(top).left;
    const MapNode successor = first(links(top).right);
    const MapNode rest = unlink(links(top).right, successor);
    links(successor) = {.left = links(top).left, .right = rest, .height = 0};
    return balance(successor);
  }

  /// Moves a node to an unused entry.
  void relocate(MapNode from, MapNode to) const {
    std::memcpy(entry(to), entry(from), type_.stride);
    if (root() == from) {
      set_root(to);
      return;
    }
    for (MapNode parent = root();;) {
      const bool right = is_less(entry(parent), entry(to));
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
  bool is_less(const void* a, const void* b) const { return key_is_less<Order>(type_, a, b); }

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

} // namespace devs
