#pragma once

#include "verify/graph.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace devsc::verify {

struct Violation {
  enum class Kind : std::uint8_t {
    IllegalStep, ///< a step from the vertex fails
    IllegalEnd,  ///< the instant can end in the vertex, against an invariant of a coupled model
    ZeroTimeLoop,
    Deadlock,
  };

  Kind kind;
  VertexId vertex;
  std::uint32_t loop_steps = 0; ///< that lead back to the vertex
};

/// Builds the graph of a network, up to the first violation. No violation of that kind has a shorter path.
class SafetySearch {
public:
  SafetySearch(System& system, bool seeks_deadlock);

  /// Throws Undecided.
  std::optional<Violation> run();

  Graph& graph() { return graph_; }
  Moves& moves() { return moves_; }
  Successors& successors() { return successors_; }

private:
  struct PlaceNotes {
    VertexId first_vertex = no_id;
    PlaceId next = no_id;  ///< if something is due, where the next step leads
    PlaceId ahead = no_id; ///< a short cut along those steps
  };

  void follow(const Edge& edge);
  void discover(PlaceId place, VertexId vertex);
  void link_in_zero_time(PlaceId from, PlaceId to);

  System& system_;
  bool seeks_deadlock_;
  Moves moves_;
  Moves resting_moves_; ///< for places with nothing scheduled, which are looked at while `moves_` is being read
  Successors successors_;
  Graph graph_;
  Vertex source_;
  Timers timers_;
  std::vector<PlaceNotes> places_;
  std::optional<Violation> violation_;
};

} // namespace devsc::verify
