#pragma once

#include "verify/timing.h"

#include <string>

namespace devsc::verify {

struct Counterexample {
  std::string segment; ///< the simulator's input file
  std::string story;   ///< what the simulator does with it, step by step
  bool is_endless;     ///< it has endless steps, or turns of processes, in one instant
};

/// What a script is run on.
struct Stage {
  const devs::ProgramInfo& program; ///< as a simulator has it, not that of an abstraction
  Arguments arguments;
  const Bags* bags;         ///< null if the script has no steps
  const Question* question; ///< null if there is none
  const Machine& machine;   ///< that found the script
};

/// Runs a new simulation on the script. Throws std::logic_error unless that shows what the witness claims.
Counterexample replay(const Stage& stage, const Script& script, const Witness& witness);

} // namespace devsc::verify
