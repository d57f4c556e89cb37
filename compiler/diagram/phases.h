#pragma once

#include "ir/program.h"
#include "source/source_set.h"

#include <cstdint>
#include <string>
#include <vector>

namespace devsc::diagram {

/// An atomic model as a state machine over one field of its state.
struct PhaseGraph {
  /// Ends of edges that are not phases. `unknown` is for a section with too many paths to follow.
  static constexpr std::int64_t start = -1, illegal = -2, unknown = -3;

  struct Phase {
    std::string name;
    std::vector<std::string> lifespans; ///< `ta = 3s`, each with its guard
    bool breaks_invariant = false;
  };

  struct Edge {
    enum class Kind : std::uint8_t { Start, Internal, External, Keep, Confluent };
    std::int64_t from = 0, to = 0;
    Kind kind = Kind::Start;
    std::string event; ///< `?x` or `!y`
    std::string guard;
  };

  std::vector<Phase> phases;
  std::vector<Edge> edges;
};

/// The phase is an enum field, or else a bool that `ta` reads. A model with neither has one phase.
PhaseGraph find_phases(const ir::Program& program, const source::SourceSet& sources, const ir::Model& model);

} // namespace devsc::diagram
