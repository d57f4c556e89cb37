#pragma once

#include "kernel/simulation.h"
#include "stats/series.h"

#include <vector>

namespace devs {

/// The statistics of a run if it ends at `end`: in component order, and a component's watches before its tallies.
std::vector<Series> collect_series(const Simulation& simulation, Time end);

} // namespace devs
