#pragma once

#include "explore/exploration.h"

#include <vector>

namespace devsc::explore {

struct LoneExploration {
  std::vector<evaluate::Value::Items> parameter_sets;
  Exploration found; ///< shortest runs first
};

/// Runs one component of an atomic model on sample inputs.
LoneExploration explore_alone(const ir::Program& program, ir::ModelId model);

} // namespace devsc::explore
