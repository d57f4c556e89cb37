#pragma once

#include "verify/witness.h"

#include <optional>
#include <vector>

namespace devsc::verify {

/// Looks for endless steps in one instant. That has only so many inputs, so in the end those steps have none.
class ZeroTimeLoops {
public:
  ZeroTimeLoops(Budget& budget, Graph& graph, Successors& successors)
      : budget_(budget), graph_(graph), successors_(successors) {}

  static bool is_link(const Edge& edge) {
    return edge.delay == Edge::Delay::None && edge.move.bag == 0 && edge.move.target != no_id;
  }
  /// For an edge that is a link, to a place in which something is due.
  void add(PlaceId from, PlaceId to) { links_.intern(std::array{from, to}); }

  /// Whether there are enough new links to pay for a search.
  bool is_worth_a_look() const { return links_.size() > 2 * links_looked_at_; }
  /// Among the links so far.
  std::optional<Witness> find();

private:
  std::vector<char> places_that_lead_to_cycles() const;
  std::optional<Witness> follow(VertexId first, const std::vector<char>& is_candidate, Interner<Time>& seen);

  Budget& budget_;
  Graph& graph_;
  Successors& successors_;
  Interner<PlaceId> links_;
  std::uint32_t links_looked_at_ = 0;
};

} // namespace devsc::verify
