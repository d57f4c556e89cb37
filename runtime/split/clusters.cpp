#include "split/clusters.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace devs {
namespace {

using Arrows = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// Marks all that the arrows lead to from what is marked.
void spread(std::vector<bool>& marks, Arrows arrows) {
  std::ranges::sort(arrows);
  std::vector<std::uint32_t> pending;
  const auto follow = [&](std::uint32_t to) {
    if (!marks[to]) {
      marks[to] = true;
      pending.push_back(to);
    }
  };
  for (const auto [from, to] : arrows)
    if (marks[from])
      follow(to);
  while (!pending.empty()) {
    const std::uint32_t from = pending.back();
    pending.pop_back();
    for (const auto& arrow : std::ranges::equal_range(arrows, from, {}, &Arrows::value_type::first))
      follow(arrow.second);
  }
}

} // namespace

Clusters::Clusters(const Graph& graph, Time long_enough)
    : is_fed_(graph.size()), is_binding_(graph.size()), parents_(graph.size()), root_weights_(graph.size()) {
  std::iota(parents_.begin(), parents_.end(), 0);
  graph.for_each_holder_of_state([&](std::uint32_t index, std::uint32_t weight, std::uint32_t /*owner*/) {
    is_fed_[index] = is_binding_[index] = true;
    total_weight_ += root_weights_[index] = weight;
  });
  find_fed_and_binding(graph, long_enough);
  graph.for_each_link([&](const Graph::Link& link) {
    if (link.least_delay < long_enough && is_fed_[link.from] && is_binding_[link.to])
      join(link.from, link.to, link.site);
  });
  join_tied(graph);
  number_clusters(graph);
}

void Clusters::find_fed_and_binding(const Graph& graph, Time long_enough) {
  Arrows forward, backward;
  graph.for_each_link([&](const Graph::Link& link) {
    // A letter is in one part, even if an input has led to it.
    if (!graph.has_state(link.to)) {
      if (graph.has_state(link.from) || (link.least_delay != undelayed && !graph.is_hub(link.to)))
        is_fed_[link.to] = true;
      else
        forward.emplace_back(link.from, link.to);
    }
    if (link.least_delay < long_enough && !graph.has_state(link.from)) {
      if (graph.has_state(link.to))
        is_binding_[link.from] = true;
      else
        backward.emplace_back(link.to, link.from);
    }
  });
  spread(is_fed_, std::move(forward));
  spread(is_binding_, std::move(backward));
}

void Clusters::join_tied(const Graph& graph) {
  const Network& network = graph.network;
  const auto index_of = [&](std::uint32_t instance) { return graph.index_of(vertex_of(InstanceVertex, instance)); };
  std::vector<const Site*> ties(network.instances.size());
  for (const auto [site, instance] : graph.survey.ties)
    ties[instance] = site;
  // An instance has a greater number than its owner.
  for (std::uint32_t instance = 1; instance < ties.size(); ++instance) {
    if (const std::uint32_t owner = network.groups[network.instances[instance].group].owner; ties[owner]) {
      ties[instance] = ties[owner];
      join(index_of(owner), index_of(instance), ties[owner]);
    }
  }
  graph.for_each_holder_of_state([&](std::uint32_t index, std::uint32_t /*weight*/, std::uint32_t owner) {
    if (ties[owner])
      join(index_of(owner), index, ties[owner]);
  });
}

std::uint32_t Clusters::root_of(std::uint32_t index) {
  while (parents_[index] != index)
    index = parents_[index] = parents_[parents_[index]];
  return index;
}

void Clusters::join(std::uint32_t one, std::uint32_t other, const Site* site) {
  one = root_of(one);
  other = root_of(other);
  if (one == other)
    return;
  if (root_weights_[one] < root_weights_[other])
    std::swap(one, other);
  parents_[other] = one;
  const std::uint32_t before = root_weights_[one];
  root_weights_[one] += root_weights_[other];
  if (!is_too_heavy(before) && is_too_heavy(root_weights_[one]))
    fatal_join_ = site;
}

void Clusters::number_clusters(const Graph& graph) {
  numbers_.assign(graph.size(), none);
  graph.for_each_holder_of_state([&](std::uint32_t index, std::uint32_t /*weight*/, std::uint32_t /*owner*/) {
    if (const std::uint32_t root = root_of(index); numbers_[root] == none) {
      numbers_[root] = weights_.size();
      weights_.push_back(root_weights_[root]);
    }
  });
  for (std::uint32_t index = 0; index < graph.size(); ++index)
    numbers_[index] = numbers_[root_of(index)];
  parents_ = {};
  root_weights_ = {};
}

bool Clusters::is_lopsided() const { return weights_.empty() || is_too_heavy(std::ranges::max(weights_)); }

} // namespace devs
