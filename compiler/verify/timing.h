#pragma once

#include "verify/witness.h"

#include <cstdint>
#include <vector>

namespace devsc::verify {

/// A run, as all that a simulator must be told to take it.
struct Script {
  struct Step {
    Time time;
    std::uint32_t bag;
  };

  struct Outcome {
    std::size_t step; ///< from 1, or 0 for the start
    std::uint32_t component;
    devs::TypeKind kind;
    std::uint64_t word;
  };

  Time time_of(std::size_t step) const { return step == 0 ? 0 : steps[step - 1].time; }

  std::vector<Step> steps;
  std::vector<Outcome> draws;
};

/// The steps of a witness, each as early as the trail allows. `successors` and its `moves` are those that found it.
/// Throws Undecided if they pass the last tick.
Script time_trail(System& system, Successors& successors, Moves& moves, const Witness& witness);

/// For a start that fails.
Script time_start(const Start& start, Budget& budget);

} // namespace devsc::verify
