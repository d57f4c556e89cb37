#include "kernel/flatten.h"

#include "collections/value.h"
#include "devs/limits.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace devs {
namespace {

class Flattener {
public:
  Flattener(Network& network, PagedArray<Edge>& edges, bool with_details)
      : network_(network), nodes_(network.nodes), routes_(network.routes), edges_(edges), with_details_(with_details) {
    routes_.extend(1);
  }

  std::uint32_t routes_from(std::uint32_t node) {
    std::uint32_t edge = nodes_[node].first;
    if (edge == 0)
      return 0;
    const std::size_t start = routes_.extend(1);
    while (edge != 0 || !pending_.empty()) {
      if (edge == 0) {
        edge = pending_.back();
        pending_.pop_back();
      }
      edge = follow(edges_[edge]);
    }
    if (routes_.size() > limits::routes)
      refuse();
    routes_[start] = static_cast<std::uint32_t>(routes_.size() - start - 1);
    if (repeats_last(start))
      routes_.shrink(start);
    else
      last_start_ = static_cast<std::uint32_t>(start);
    return last_start_;
  }

  std::uint32_t routes_from_array(std::uint32_t node) {
    const auto [first, size] = nodes_[node];
    const std::size_t table = routes_.extend(std::size_t{size} + 1);
    routes_[table] = size;
    for (std::uint32_t index = 0; index < size; ++index) {
      const std::uint32_t routes = routes_from(first + index);
      routes_[table + 1 + index] = routes;
    }
    return static_cast<std::uint32_t>(table);
  }

private:
  [[noreturn]] static void refuse() {
    throw LimitReached("the network would have more than " + std::to_string(limits::routes) + " routes");
  }

  /// The elements of an array often have the very same routes, and can then share them.
  bool repeats_last(std::size_t start) const {
    for (std::size_t at = 0; at <= routes_[start]; ++at)
      if (routes_[start + at] != routes_[last_start_ + at] ||
          (with_details_ && at != 0 && network_.details[start + at] != network_.details[last_start_ + at]))
        return false;
    return true;
  }

  /// Takes one edge and gives the next to take.
  std::uint32_t follow(Edge& edge) {
    if (++edges_followed_ > 2 * limits::routes)
      refuse();
    if (edge.kind == onward_edge)
      skip_chain(edge);
    if (edge.kind == onward_edge) {
      if (edge.next != 0)
        pending_.push_back(edge.next);
      return nodes_[edge.target].first;
    }
    const std::size_t route = routes_.push(edge.target);
    if (with_details_) {
      network_.details.extend(route + 1 - std::min(route + 1, network_.details.size()));
      network_.details[route] = {.kind = edge.kind, .index = edge.index};
    }
    return edge.next;
  }

  Edge* only_edge_after(const Edge& edge) const {
    if (edge.kind != onward_edge)
      return nullptr;
    const Node& node = nodes_[edge.target];
    return node.first != 0 && node.first == node.last ? &edges_[node.first] : nullptr;
  }

  /// Points every edge of a chain at the chain's end, so that many senders deep in a hierarchy climb it only once.
  void skip_chain(Edge& first) const {
    Edge end = first;
    while (const Edge* next = only_edge_after(end))
      end = *next;
    for (Edge* edge = &first; edge;) {
      Edge* next = only_edge_after(*edge);
      *edge = {.next = edge->next, .kind = end.kind, .target = end.target, .index = end.index};
      edge = next;
    }
  }

  Network& network_;
  PagedArray<Node>& nodes_;
  PagedArray<std::uint32_t>& routes_;
  PagedArray<Edge>& edges_;
  bool with_details_;
  std::vector<std::uint32_t> pending_;
  std::int64_t edges_followed_ = 0;
  std::uint32_t last_start_ = 0;
};

/// The nodes of coupled components from which a message goes on after a computed coupling.
std::vector<std::uint32_t> resumed_nodes(const Network& network) {
  std::vector<std::uint32_t> found;
  for (std::size_t number = 0; number < network.instances.size(); ++number) {
    const Instance& instance = network.instances[number];
    const ModelInfo& model = network.model_of(network.groups[instance.group]);
    std::uint32_t node = instance.first_node;
    for (const Slice<PortInfo>& ports : {model.inputs, model.outputs}) {
      for (const PortInfo& port : ports) {
        const Node elements = port.is_array ? network.nodes[node] : Node{.first = node, .last = 1};
        for (std::uint32_t index = 0; port.is_resumed && index < elements.last; ++index)
          found.push_back(elements.first + index);
        ++node;
      }
    }
  }
  return found;
}

} // namespace

void flatten(Network& network, PagedArray<Edge>& edges, bool with_details) {
  Flattener flattener(network, edges, with_details);
  network.for_each_component([&](Component& component) {
    for (const PortInfo& port : network.program.models[component.model].outputs) {
      auto& slot = slot_of<std::uint32_t>(component, port.route_offset);
      slot = port.is_array ? flattener.routes_from_array(slot) : flattener.routes_from(slot);
    }
  });
  for (std::vector<std::uint32_t>& port : network.input_routes)
    for (std::uint32_t& slot : port)
      slot = flattener.routes_from(slot);

  // A node's edges may be needed until all routes are made, so none is overwritten before then.
  const std::vector<std::uint32_t> resumed = resumed_nodes(network);
  std::vector<std::uint32_t> starts;
  starts.reserve(resumed.size());
  for (const std::uint32_t node : resumed)
    starts.push_back(flattener.routes_from(node));
  for (std::size_t index = 0; index < resumed.size(); ++index)
    network.nodes[resumed[index]].first = starts[index];
  if (resumed.empty())
    network.nodes = {};
}

} // namespace devs
