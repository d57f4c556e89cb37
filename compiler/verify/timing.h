#pragma once

#include "verify/safety.h"

#include <cstdint>
#include <vector>

namespace devsc::verify {

struct TimedStep {
  Time time;
  std::uint32_t bag;
};

/// The steps that lead to a violation, each as early as the path allows. Throws Undecided if they pass the last tick.
std::vector<TimedStep> time_path(System& system, SafetySearch& search, const Violation& violation);

} // namespace devsc::verify
