#pragma once

// What the IR knows of differential equations. A model that has them also has ir::Processes.

#include "ir/table.h"
#include "source/span.h"

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace devsc::ir {

/// A `der`.
struct Equation {
  std::uint32_t member = 0;
  source::Span span; ///< of the field's name in it
  bool is_array = false;
  std::uint32_t low_member = 0, size_member = 0; ///< for the items of a list: the first index, and their number
  FunctionId rate{};                             ///< takes the index of an item; only proofs use it as it is

  // The copies of `rate` that lower/ makes for the solver.
  FunctionId smooth_rate{}, linked_rate{};
};

/// Smooth copies of the functions of a continuous watch.
struct SmoothWatch {
  FunctionId value{};
  std::optional<FunctionId> weight;
};

struct Equations {
  std::vector<Equation> all;
  FunctionId relative_tolerance{}, absolute_tolerance{};

  // Made by lower/.
  std::uint32_t solution = 0;           ///< the hidden member that is a devs::Solution
  std::optional<FunctionId> conditions; ///< see devs::EquationsInfo
  std::map<std::size_t, SmoothWatch> watches;
  /// What the solver calls in place of the modeller's code. No proof is about these, so they keep every check.
  std::vector<FunctionId> copies;
};

} // namespace devsc::ir
