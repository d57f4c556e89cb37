#pragma once

#include "devs/limits.h"
#include "kernel/network.h"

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

/// Collects the hierarchy that the bodies of coupled models describe. Until `finish`, the route slot of an atomic
/// component's output holds its node.
class Builder {
public:
  Builder(Network& network, std::uint64_t stream_key);

  std::uint32_t add_group(std::uint32_t owner, std::uint32_t declaration, const IndexRange* ranges);
  std::uint64_t stream_key(std::uint32_t group, std::uint32_t element);
  void size_port(std::uint32_t node, std::int64_t size);
  /// Those of an instance come one after another.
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

  /// Flattens the hierarchy into routes.
  void finish(bool with_details);

  std::uint32_t depth = 0;                     ///< of the coupled model being built
  std::map<std::uint32_t, Time> first_elapsed; ///< by component, where it is not 0
  std::vector<Observer> watches;               ///< until `finish`

private:
  [[noreturn]] static void refuse_edges();
  std::uint32_t add_nodes(std::int64_t count);
  void add_atomics(Group& group, std::uint32_t model);
  void add_instances(Group& group, const ModelInfo& model);
  std::vector<std::uint32_t> port_nodes(std::uint32_t node, const PortInfo& port) const;
  std::vector<std::vector<std::uint32_t>> connect_top();

  Network& network_;
  std::uint64_t root_key_;
  PagedArray<Edge> edges_;
  std::vector<std::uint32_t> last_environments_; ///< by route kind
  std::vector<std::int64_t> indices_;
};

} // namespace devs
