#pragma once

#include "ir/program.h"
#include "source/diagnostic.h"
#include "source/source_set.h"
#include "system/interrupt.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

/// The model checker: the reachability graph of a finite network, and what it proves.
namespace devsc::verify {

enum class GraphForm : std::uint8_t { Dot, Json };

struct Request {
  std::vector<std::string> sets; ///< `name=value`
  std::int64_t inputs_per_instant = 2;
  std::int64_t max_vertices = 10'000'000;
  bool deadlock = false;
  std::vector<std::string> response; ///< A and B, or nothing
  std::optional<std::string> within; ///< the most that the response may take
  bool uses_symmetry = true;
  std::optional<GraphForm> graph;
  std::uint64_t most_graph_edges = 0; ///< a larger graph is not given
  std::function<bool(source::Span)> is_in_library;
};

struct Report {
  enum class Verdict : std::uint8_t { Holds, Violated, Undecided };

  Verdict verdict = Verdict::Holds;
  source::Diagnostics diagnostics; ///< why the model is outside the class
  std::string results;             ///< what was decided, as lines of `key: value`
  std::string explanation;         ///< lines that tell a violation, or why there is no verdict
  std::optional<std::string> counterexample, graph;
  bool graph_is_too_large = false;
};

/// For a program with a top model. Throws devs::BadInput for a bad parameter or port.
Report verify(const ir::Program& program, const source::SourceSet& sources, const Request& request,
              const devs::Interrupt& interrupt);

} // namespace devsc::verify
