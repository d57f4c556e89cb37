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

  /// least <= t_e of `component`, less t_e of `minus` if there is one, <= most.
  struct Constraint {
    std::uint32_t component, minus = no_id;
    std::string least, most;
  };

  struct Node {
    std::vector<State> states; ///< by component
    std::vector<Constraint> zone;
    std::uint32_t inputs_taken = 0;
    bool is_violation = false;
  };

  struct Arrow {
    std::uint32_t from, to;
    std::vector<std::uint32_t> due;
    std::vector<std::string> inputs, outputs;
  };

  std::string model;
  std::vector<std::string> components; ///< paths below the top model
  std::vector<Node> vertices;          ///< the start first
  std::vector<Arrow> edges;
};

/// After a violation, this is the part that was explored.
Listing list_graph(System& system, SafetySearch& search, const std::optional<Violation>& violation);

std::string to_dot(const Listing& listing);
std::string to_json(const Listing& listing);

} // namespace devsc::verify
