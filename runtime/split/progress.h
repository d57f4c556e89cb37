#pragma once

#include "devs/arithmetic.h"

#include <algorithm>
#include <cstdint>

namespace devs {

/// How far some parts of a split run have come. The ranks tell each other after every round.
struct Progress {
  Time floor = infinity;     ///< none of them does anything more before this, so no letter is sent before it
  Time settled = infinity;   ///< they have handed over all their lines of the instants before this
  Time latest = 0;           ///< the latest instant that any has begun, or is sure to
  Time fault = infinity;     ///< the time of their first
  std::uint64_t members = 0; ///< their atomic components that are not fixed, at the start
  bool is_interrupted = false;
  bool is_save_due = false;
  bool has_failed = false; ///< for a reason that is no fault of the model

  void include(const Progress& other) {
    floor = std::min(floor, other.floor);
    settled = std::min(settled, other.settled);
    latest = std::max(latest, other.latest);
    fault = std::min(fault, other.fault);
    members += other.members;
    is_interrupted |= other.is_interrupted;
    is_save_due |= other.is_save_due;
    has_failed |= other.has_failed;
  }
};

} // namespace devs
