#pragma once

#include "devs/arithmetic.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace devs {

/// What is measured in a run, and how its time is divided.
struct Measuring {
  static constexpr std::int64_t batch_count = 20;
  static constexpr std::int64_t most_stretches = 10'000'000, most_stretch_rows = 2'000'000;

  Time warmup = 0, until = infinity; ///< the end is finite if there are stretches or batches
  std::vector<std::string> only;     ///< patterns; with none, all statistics are kept
  Time every = 0, cycle = 0;         ///< 0 if not given
  bool has_batches = false;          ///< never with stretches
  Time outline_every = 0;            ///< see `Outliner`; never with stretches
  /// The run will be saved, so a stretch that ends at `until` must end before that instant, as if the run went on. The
  /// instant is then added to it.
  bool may_go_on = false;

  // Stretches are numbered from time 0. The instant at `until` belongs to the one that ends there.
  std::int64_t first_stretch() const { return warmup / every; }
  std::int64_t stretch_count() const { return (std::max(until - 1, warmup) / every) - first_stretch() + 1; }
  /// How many are left of them once they are folded over the cycle.
  std::int64_t rows_per_statistic() const { return cycle != 0 ? cycle / every : stretch_count(); }
};

} // namespace devs
