#pragma once

#include "lower/processes/frames.h"

#include <deque>

namespace devsc::lower {

/// The machines of a model, with their frames.
struct Machines {
  std::vector<Machine> machines;
  std::deque<Frames> frames; ///< one for each

  /// Runs `arm` for the machine that has the point, which is a leaf.
  ir::Block choose(const Builder& builder, ExprId point, const std::function<ir::Block(std::size_t)>& arm) const;
};

/// The processes that the code starts, itself or through the functions that it calls.
std::set<ir::FunctionId> started_by(const ir::Program& program, ir::FunctionId function);

/// Replaces each Start and Spawn by a call that gives the new process its frame and its stream.
void lower_starts(Host& host, const Machines& all);

} // namespace devsc::lower
