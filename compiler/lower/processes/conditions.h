#pragma once

#include "lower/processes/starts.h"

namespace devsc::lower {

/// Gives the scheduler the conditions that processes wait for, and has whatever changes something that one reads tell
/// it so. Gives the number of channels that are not addressed.
std::int64_t lower_conditions(Host& host, const Machines& all, const Usage& usage);

} // namespace devsc::lower
