#pragma once

#include "evaluate/machine.h"

#include <vector>

namespace devsc::evaluate {

/// A legal total state of one atomic component, at the time `now`.
struct TotalState {
  std::vector<Value> members;
  devs::Time now = 0;
  devs::Time lifespan = devs::infinity;
  devs::Time elapsed = 0;
  bool stopped = false;

  /// `inf` also if that would be past the last tick.
  devs::Time due() const;
};

/// What one step of a simulation does to a component.
struct Step {
  devs::Time time = 0; ///< from the state's `now` to its due time
  bool imminent = false;
  std::vector<Message> bag; ///< in bag order; empty only if the component is imminent
  bool has_sent = false;    ///< λ has been run already, by `output`
};

/// Runs a component as a simulator does. These throw Abort, and leave in the machine's surroundings the members as they
/// were at that point.
TotalState start(Machine& machine, const ir::Model& model, std::vector<Value> parameters);

/// What λ will send when the state's lifespan ends.
std::vector<Message> output(Machine& machine, const ir::Model& model, const TotalState& state);

/// Gives how the last δext ended in `external_flow`, if one ran.
TotalState advance(Machine& machine, const TotalState& from, const Step& step, Flow* external_flow = nullptr);

} // namespace devsc::evaluate
