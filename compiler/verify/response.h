#pragma once

#include "verify/timing.h"

#include <optional>

namespace devsc::verify {

/// Searches a network that is legal and legitimate, together with a stopwatch that runs from a request to its answer.
/// It throws what the machine does.
class ResponseSearch {
public:
  ResponseSearch(System& system, Moves& moves, Sought sought);

  /// `infinity` as the most if the answer can be put off without limit. Nothing if no wait begins or, for the least,
  /// if none ends.
  std::optional<Time> find_bound();
  /// Stops as soon as a wait can last longer, or with no witness after so many vertices. `Sought::Most` only.
  void find_wait_beyond(Time limit, VertexId most_vertices);

  /// Of a wait that has no end, or is too long.
  const std::optional<Witness>& witness() const { return witness_; }
  Script script() { return time_trail(system_, successors_, moves_, *witness_); }

private:
  void note(Time time);
  void follow(const Edge& edge);
  std::uint32_t loop_steps(VertexId id, const Vertex& vertex, VertexId first_of_place);

  System& system_;
  Moves& moves_;
  Sought sought_;
  std::optional<Time> limit_;
  VertexId most_vertices_ = no_id;
  Successors successors_;
  Graph graph_;
  Vertex source_, earlier_;
  std::vector<char> wait_goes_on_;      ///< by vertex: from its parent
  std::vector<VertexId> first_waiting_; ///< by place
  std::optional<Time> best_;
  std::optional<Witness> witness_;
};

} // namespace devsc::verify
