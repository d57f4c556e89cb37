#pragma once

#include "verify/bags.h"
#include "verify/budget.h"
#include "verify/machine.h"

#include <cstdint>

namespace devsc::verify {

/// A network with its surroundings: what every search works on.
struct System {
  System(Machine& started, Arguments arguments, const Question* question, std::uint32_t most_inputs, Budget& allowed)
      : machine(started), budget(allowed), is_classic(started.simulation().program().models[0].is_classic),
        inputs_per_instant(most_inputs), bags(started.simulation(), arguments, question, is_classic ? 1 : most_inputs) {
  }

  Machine& machine;
  Budget& budget;
  bool is_classic; ///< the top model, which then takes one input a step, and only when nothing is due
  std::uint32_t inputs_per_instant;
  Bags bags;
};

} // namespace devsc::verify
