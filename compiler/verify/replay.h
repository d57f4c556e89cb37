#pragma once

#include "verify/timing.h"

#include <span>
#include <string>

namespace devsc::verify {

inline constexpr const char* segment_header = "time,port,value\n";

struct Counterexample {
  std::string segment; ///< the simulator's input file
  std::string story;   ///< what the simulator does with it, step by step
};

/// Runs a new simulation on the inputs of the steps. Throws std::logic_error unless that ends in the violation, which
/// is at `place`.
Counterexample replay(System& system, Arguments arguments, std::span<const TimedStep> steps, const Violation& violation,
                      PlaceId place);

} // namespace devsc::verify
