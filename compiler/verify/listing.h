#pragma once

#include "verify/safety.h"

#include <cstdint>
#include <string>
#include <vector>

namespace devsc::verify {

/// A graph in words, to be written to a file. Times are in seconds.
struct Listing {
  struct State {
    std::vector<std::string> fields; ///< `name: value`
    std::string json;
    std::string lifespan;
    bool is_due = false;
  };

  /// least <= the clock `component`, less the clock `minus` if there is one, <= most.
  struct Constraint {
    std::uint32_t component, minus = no_id; ///< in `names`
    std::string least, most;
  };

  struct Node {
    std::vector<State> states; ///< by component
    std::vector<Constraint> zone;
    std::uint32_t inputs_taken = 0;
    bool is_start = false, is_violation = false;
  };

  struct Arrow {
    std::uint32_t from, to;
    std::vector<std::uint32_t> due;
    std::vector<std::string> inputs, outputs;
  };

  std::string model;
  /// The paths of the components below the top model, which name their elapsed times too; then their instants.
  std::vector<std::string> names;
  std::vector<Node> vertices; ///< the starts first
  std::vector<Arrow> edges;
};

/// `violation` may be `no_id`. After one, this is the part that was explored.
Listing list_graph(System& system, SafetySearch& search, VertexId violation);

std::string to_dot(const Listing& listing);
std::string to_json(const Listing& listing);

} // namespace devsc::verify
