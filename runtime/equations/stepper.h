#pragma once

#include "equations/rates.h"

#include <optional>

namespace devs {

/// The last time that a step may reach. Differences in time are taken a little beyond a step's end.
inline constexpr Time last_step_end = infinity - 4;

/// Takes one step from now that is within the tolerance, by the method that suits, and makes it the solution's curve.
///
/// If the rates fail or are not finite within one tick, that tick is crossed in a straight line, since an event may yet
/// save the run. It then gives the unknown to blame. Throws a Violation if the tolerance needs a step below a tick.
std::optional<std::size_t> take_step(Rates& rates);

} // namespace devs
