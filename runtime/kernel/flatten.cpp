// Follows the edges from every port that sends, depth first, and leaves the start of its routes where its node was.

#include "collections/value.h"
#include "devs/limits.h"
#include "kernel/builder.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace devs {

class Flattener {
public:
  explicit Flattener(Builder& builder)
      : builder_(builder), network_(builder.network_), nodes_(network_.nodes), routes_(network_.routes),
        edges_(builder.edges_), with_details_(builder.with_details_) {}

  std::uint32_t routes_from(std::uint32_t node) {
    std::uint32_t edge = nodes_[node].first;
    if (edge == 0)
      return 0;
    if (Edge& only = edges_[edge]; builder_.member() != none && only.next == 0) {
      skip_chain(only);
      if (only.kind == flattened_edge)
        return only.target;
    }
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
      last_start_ = builder_.member() == none ? static_cast<std::uint32_t>(start) : move_to_loan(start);
    return last_start_;
  }

  std::uint32_t routes_from_array(std::uint32_t node) {
    const auto [first, size] = nodes_[node];
    const std::uint32_t table = builder_.allot_in(Recycler::Routes, routes_, size + 1);
    routes_[table] = size;
    for (std::uint32_t index = 0; index < size; ++index) {
      const std::uint32_t routes = routes_from(first + index);
      routes_[table + 1 + index] = routes;
    }
    return table;
  }

  void flatten_outputs(const Group& group) {
    const ModelInfo& model = network_.model_of(group);
    if (group.count == 0 || model.outputs.size == 0)
      return;
    std::byte* record = &slot_of<std::byte>(network_.record(group, 0), 0);
    for (std::uint32_t element = 0; element < group.count; ++element, record += model.record_size) {
      if (!network_.owns(group, element))
        continue;
      for (const PortInfo& port : model.outputs) {
        auto& slot = slot_of<std::uint32_t>(*reinterpret_cast<Component*>(record), port.route_offset);
        slot = port.is_array ? routes_from_array(slot) : routes_from(slot);
      }
    }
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

  /// For the last list, whose length was not known before it was made.
  std::uint32_t move_to_loan(std::size_t start) {
    const std::uint32_t count = routes_[start] + 1;
    const std::uint32_t first = builder_.recycler.lend(Recycler::Routes, count, [&](std::uint32_t room) {
      routes_.extend(room - count);
      return start;
    });
    if (first == start)
      return first;
    for (std::uint32_t at = 0; at < count; ++at) {
      routes_[first + at] = routes_[start + at];
      if (with_details_ && at != 0)
        network_.details[first + at] = network_.details[start + at];
    }
    routes_.shrink(start);
    return first;
  }

  void add_route(std::uint32_t target, RouteDetail detail) {
    const std::size_t route = routes_.push(target);
    if (with_details_) {
      network_.details.extend(route + 1 - std::min(route + 1, network_.details.size()));
      network_.details[route] = detail;
    }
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
    if (edge.kind != flattened_edge)
      add_route(edge.target, {.kind = edge.kind, .index = edge.index});
    else
      for (std::uint32_t route = edge.target + 1; route <= edge.target + routes_[edge.target]; ++route)
        add_route(routes_[route], with_details_ ? network_.details[route] : RouteDetail{});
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

  Builder& builder_;
  Network& network_;
  PagedArray<Node>& nodes_;
  PagedArray<std::uint32_t>& routes_;
  PagedArray<Edge>& edges_;
  bool with_details_;
  std::vector<std::uint32_t> pending_;
  std::int64_t edges_followed_ = 0;
  std::uint32_t last_start_ = 0;
};

namespace {

/// The nodes of coupled components from which a message goes on after a computed coupling.
void add_resumed_nodes(const Network& network, const Group& group, std::vector<std::uint32_t>& found) {
  const ModelInfo& model = network.model_of(group);
  for (std::uint32_t element = 0; element < group.count; ++element) {
    std::uint32_t node = network.instances[group.first + element].first_node;
    for (const Slice<PortInfo>& ports : {model.inputs, model.outputs}) {
      for (const PortInfo& port : ports) {
        const Node elements = port.is_array ? network.nodes[node] : Node{.first = node, .last = 1};
        for (std::uint32_t index = 0; port.is_resumed && index < elements.last; ++index)
          found.push_back(elements.first + index);
        ++node;
      }
    }
  }
}

} // namespace

void Builder::flatten() {
  Flattener flattener(*this);
  std::vector<std::uint32_t> resumed = std::exchange(outlets_, {});
  for (const std::uint32_t number : groups_) {
    if (const Group& group = network_.groups[number]; network_.model_of(group).is_atomic)
      flattener.flatten_outputs(group);
    else
      add_resumed_nodes(network_, group, resumed);
  }
  if (member_ == none)
    for (std::vector<std::uint32_t>& port : network_.input_routes)
      for (std::uint32_t& slot : port)
        slot = flattener.routes_from(slot);

  // A node's edges may be needed until all routes are made, so none is overwritten before then.
  std::vector<std::uint32_t> starts;
  starts.reserve(resumed.size());
  for (const std::uint32_t node : resumed)
    starts.push_back(flattener.routes_from(node));
  for (std::size_t index = 0; index < resumed.size(); ++index)
    network_.nodes[resumed[index]].first = starts[index];
  if (resumed.empty() && !network_.program.make_population)
    network_.nodes = {};
}

} // namespace devs
