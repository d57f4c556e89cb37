#pragma once

#include "kernel/simulation.h"
#include "kernel/statistics.h"
#include "stats/measuring.h"
#include "stats/outliner.h"
#include "stats/series.h"

#include <vector>

namespace devs {

/// Reads the meters of a run that has started: at each horizon, which ends a stretch or a batch, and at its end.
class Collector {
public:
  /// Switches off the meters that are not wanted. Throws BadInput if there would be too many rows.
  Collector(const Simulation& simulation, Measuring measuring);

  /// `infinity` if there are no more.
  Time horizon() const { return std::min(horizon_, outliner_.horizon()); }
  /// Every step before the horizon must have been taken, and none at it.
  void pass_horizon();
  /// The statistics if the run ends at `end`: in component order, and a component's watches before its tallies.
  std::vector<Series> finish(Time end) &&;

private:
  void add_series(const std::string& path, const StatisticInfo& statistic, IndexRange indices, std::span<Meter> meters);
  void list_series(const Simulation& simulation, Meters& meters);
  void lay_out_stretches();
  Time next_horizon() const;
  double seconds_between(Time start, Time end) const;
  void end_stretch(Time end);
  void end_batch(Time end);

  Measuring measuring_;
  std::int64_t ticks_per_second_;
  std::vector<Series> series_;
  std::vector<Meter*> meters_; ///< one for each series
  Time start_;                 ///< of the stretch or batch that is under way
  Time horizon_ = infinity;
  Outliner outliner_;
};

/// All statistics, undivided, of a run that may go on afterwards.
inline std::vector<Series> collect_series(const Simulation& simulation, Time end) {
  return Collector(simulation, {}).finish(end);
}

} // namespace devs
