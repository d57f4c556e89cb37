#pragma once

#include "experiment/run.h"

#include <cstdint>
#include <string>

namespace devs {

/// Whether a segment is a behaviour of the model.
struct Verdict {
  enum class Kind : std::uint8_t { Accepted, Rejected, Undecided, FailedToStart };

  Kind kind = Kind::Accepted;
  std::string reason; ///< whole lines, for standard error
  Totals totals;
};

/// Judges the plan's segment, of inputs and outputs, up to its `until`. Throws `Interrupt::Raised` if interrupted.
Verdict judge_as_bags(const Plan& plan, Host host);
/// The same for a classic top.
Verdict judge_in_order(const Plan& plan, Host host);

} // namespace devs
