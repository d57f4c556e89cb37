#pragma once

#include "split/graph.h"

#include <cstdint>
#include <vector>

namespace devs {

/// The *clusters* of a network are the sets of vertices that must be in one part: those that a route joins with less
/// than a given delay, and all within an instance that is tied.
class Clusters {
public:
  /// A link is *short* if its least delay is below `long_enough`, which is positive.
  Clusters(const Graph& graph, Time long_enough);

  /// Clusters are numbered in component order. It is `none` for a vertex that any part can serve.
  std::uint32_t of(std::uint32_t index) const { return numbers_[index]; }
  const std::vector<std::uint64_t>& weights() const { return weights_; }
  std::uint64_t total_weight() const { return total_weight_; }
  /// If one cluster has nearly all the weight, so that a split would gain nothing: what made it so. May be null.
  const Site* fatal_join() const { return fatal_join_; }
  bool is_lopsided() const;

  /// Whether a component's messages can come to this vertex, and not only inputs from outside.
  bool is_fed(std::uint32_t index) const { return is_fed_[index]; }

private:
  void find_fed_and_binding(const Graph& graph, Time long_enough);
  void join_tied(const Graph& graph);
  std::uint32_t root_of(std::uint32_t index);
  void join(std::uint32_t one, std::uint32_t other, const Site* site);
  void number_clusters(const Graph& graph);
  bool is_too_heavy(std::uint64_t weight) const { return 10 * weight > 9 * total_weight_; }

  std::vector<bool> is_fed_;
  std::vector<bool> is_binding_;                      ///< it has state, or its short links lead to a vertex that has
  std::vector<std::uint32_t> parents_, root_weights_; ///< a union-find forest, until the clusters are numbered
  std::vector<std::uint32_t> numbers_;
  std::vector<std::uint64_t> weights_;
  std::uint64_t total_weight_ = 0;
  const Site* fatal_join_ = nullptr;
};

} // namespace devs
