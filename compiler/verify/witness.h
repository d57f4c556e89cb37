#pragma once

#include "verify/graph.h"

#include <cstdint>
#include <vector>

namespace devsc::verify {

/// A trail that shows a violation, or an answer that does not come.
struct Witness {
  enum class Kind : std::uint8_t {
    IllegalStep, ///< a step from the last vertex fails, or the start if there is none
    IllegalEnd,  ///< the instant can end in the last vertex, against an invariant of a coupled model
    ZeroTimeLoop,
    Deadlock,
    CircularWait, ///< of some processes, whatever else may go on
    EndlessWait,  ///< for an answer: there is a loop, or else nothing is scheduled
    LateAnswer,   ///< the wait can last longer than `limit` in the last vertex
  };

  Kind kind;
  std::vector<Vertex> trail;
  std::uint32_t loop_steps = 0; ///< the last so many can be taken again and again
  Time limit = 0;
  VertexId vertex = no_id; ///< to be marked in the graph
};

} // namespace devsc::verify
