#pragma once

#include "devs/limits.h"
#include "kernel/network.h"
#include "kernel/recycler.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace devs {

/// A coupling as executed, from one node.
struct Edge {
  std::uint32_t next; ///< 0 after the last
  std::uint32_t kind;
  std::uint32_t target;
  std::uint32_t index;
};

/// Collects the hierarchy that the bodies of coupled models describe: first the fixed network, and then one member of a
/// family at a time. Until that is finished, the route slot of an atomic component's output holds its node.
class Builder {
public:
  Builder(Network& network, std::uint64_t stream_key, bool with_details);

  std::uint32_t add_group(std::uint32_t owner, std::uint32_t declaration, const IndexRange* ranges);
  std::uint64_t stream_key(std::uint32_t group, std::uint32_t element);
  void size_port(std::uint32_t node, std::int64_t size);
  /// A node that belongs to no component, and is given routes even though none sends from it yet.
  std::uint32_t add_outlet();
  void add_bound(std::uint32_t instance, std::int64_t bound);
  std::uint32_t add_environment(std::span<const std::uint64_t> words);
  /// Shares the environment with the coupling's last execution if they are equal, as they often are in a loop.
  std::uint32_t add_environment(std::uint32_t kind, std::span<const std::uint64_t> words);

  void add_edge(std::uint32_t from, std::uint32_t kind, std::uint32_t target, std::uint32_t index) {
    const auto edge =
        static_cast<std::uint32_t>(edges_.push({.next = 0, .kind = kind, .target = target, .index = index}));
    Node& node = network_.nodes[from];
    (node.first == 0 ? node.first : edges_[node.last].next) = edge;
    node.last = edge;
    if (edge > limits::routes) [[unlikely]]
      refuse_edges();
  }

  /// Flattens the fixed network into routes.
  void finish();

  /// Gives the member's group. If `has_nodes` is false, it is atomic, and the caller fills its route slots.
  std::uint32_t begin_member(std::uint32_t member, std::uint32_t family_group, std::uint64_t stream_key,
                             bool has_nodes);
  /// Flattens it, if it has nodes.
  void finish_member();
  /// The one that is being made; `none` for the fixed network.
  std::uint32_t member() const { return member_; }
  /// Those of the fixed network or of the member, in the order of their making.
  const std::vector<std::uint32_t>& groups() const { return groups_; }

  /// Gives the first of `count` entries of a table, which `extend` adds to as for `Recycler::lend`.
  template <class Extend>
  std::uint32_t allot(std::uint32_t table, std::uint32_t count, Extend extend) {
    return member_ == none ? extend(count) : recycler.lend(table, count, extend);
  }

  Recycler recycler;
  std::map<std::uint32_t, Time> first_elapsed; ///< by component, where it is not 0
  std::vector<Observer> invariants, watches;   ///< until the one who has them made takes them

private:
  friend class Flattener;

  [[noreturn]] static void refuse_edges();
  /// These are zero.
  template <class Item>
  std::uint32_t allot_in(Recycler::Table table, PagedArray<Item>& items, std::uint32_t count) {
    if (member_ == none)
      return items.extend(count);
    const std::uint32_t first = recycler.lend(table, count, [&](std::uint32_t room) { return items.extend(room); });
    std::fill_n(items.data() + first, count, Item{});
    return first;
  }
  std::uint32_t add_nodes(std::int64_t count);
  std::uint32_t add_group(Group group, bool has_nodes);
  std::uint32_t add_records(std::uint32_t model, std::uint32_t count);
  void add_atomics(std::uint32_t number, bool has_nodes);
  void add_instances(std::uint32_t number);
  std::vector<std::uint32_t> port_nodes(std::uint32_t node, const PortInfo& port) const;
  std::vector<std::vector<std::uint32_t>> connect_top();
  void flatten();

  Network& network_;
  std::uint64_t root_key_;
  bool with_details_;
  std::uint32_t member_ = none;
  std::vector<std::uint32_t> groups_, outlets_;
  PagedArray<Edge> edges_;
  std::vector<std::uint32_t> last_environments_; ///< by route kind
  std::vector<std::int64_t> indices_;
};

} // namespace devs
