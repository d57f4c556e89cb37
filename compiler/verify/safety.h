#pragma once

#include "verify/zero_time_loops.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace devsc::verify {

/// Builds the graph of a network, up to the first violation. No illegal state or deadlock has a shorter trail.
class SafetySearch {
public:
  SafetySearch(System& system, bool seeks_deadlock);

  /// Throws what the machine does.
  std::optional<Witness> run();

  Graph& graph() { return graph_; }
  Moves& moves() { return moves_; }
  Successors& successors() { return successors_; }

private:
  enum class Known : std::uint8_t { Nothing, No, Yes };

  void follow(const Edge& edge);
  void discover(VertexId id, const Vertex& vertex);
  bool has_circular_wait(PlaceId place);
  void note(Witness::Kind kind, VertexId vertex);

  System& system_;
  bool seeks_deadlock_;
  Moves moves_;
  Moves resting_moves_; ///< for places with nothing scheduled, which are looked at while `moves_` is being read
  Successors successors_;
  Graph graph_;
  ZeroTimeLoops loops_;
  Vertex source_;
  Timers timers_;
  std::vector<Known> is_anything_due_; ///< by place
  std::vector<Known> waits_in_circle_; ///< by local state
  std::optional<Witness> violation_;
};

} // namespace devsc::verify
