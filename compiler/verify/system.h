#pragma once

#include "verify/bags.h"
#include "verify/budget.h"
#include "verify/machine.h"
#include "verify/symmetry.h"

#include <cstdint>

namespace devsc::verify {

/// A network with its surroundings: what every search works on.
struct System {
  Machine& machine;
  Budget& budget;
  const Bags& bags;
  std::uint32_t inputs_per_instant;
  Symmetry* symmetry = nullptr; ///< if the search is to use one
  /// Of the top model, which then takes one input a step, and only when nothing is due.
  bool is_classic = machine.simulation().program().models[0].is_classic;
};

} // namespace devsc::verify
