#pragma once

#include "kernel/simulation.h"
#include "kernel/statistics.h"
#include "stats/measuring.h"
#include "stats/outliner.h"
#include "stats/series.h"

#include <map>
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

  // For snapshots, once every horizon up to `time` has been passed.

  struct Gathered {
    Series* series;
    Moments* outlined; ///< what its outline has had so far; null if it has none
  };

  /// 0 before the first.
  Time latest_horizon() const { return latest_horizon_; }
  /// What is not in the meters, and so nothing for a run with no horizons. The series that has no path stands for those
  /// of members that are yet to come.
  std::vector<Gathered> gathered(Time time);
  /// For a new collector of a run that is resumed at that time.
  void skip_to(Time time);

private:
  /// What a series reads. Meters may move, as members are made.
  struct Gauge {
    enum class Kind : std::uint8_t { OfAtomic, OfInstance, MemberRow };
    Kind kind;
    std::uint32_t number;
  };

  Meter& meter_of(Gauge gauge) const;
  bool add_series(std::string path, std::string name, Aspect aspect, Gauge gauge);
  void add_array(const std::string& path, const StatisticInfo& statistic, IndexRange indices, Gauge first);
  void list_series(const Simulation& simulation);
  void lay_out_stretches();
  /// Before any series is read at this time.
  void read_members(Time end);
  Summary summary_of(std::size_t series, Time end) const;
  void put_member_rows_in_place();
  Time next_horizon() const;
  double seconds_between(Time start, Time end) const;
  void end_stretch(Time end);
  void end_batch(Time end);
  void end_outlines(Time end);

  Measuring measuring_;
  std::int64_t ticks_per_second_;
  Meters* meters_;
  std::vector<Series> series_; ///< the fixed ones in order, and then the rows of members as they came
  std::vector<Gauge> gauges_;  ///< one for each series
  Series blank_;               ///< as one would be that has had no sample
  std::map<std::uint32_t, std::size_t> family_places_; ///< by group: how many fixed series come before the family's
  std::vector<Summary> member_summaries_;              ///< by row
  Time start_;                                         ///< of the stretch or batch that is under way
  Time horizon_ = infinity, latest_horizon_ = 0;
  Outliner outliner_;
};

/// All statistics, undivided, of a run that may go on afterwards.
inline std::vector<Series> collect_series(const Simulation& simulation, Time end) {
  std::vector<Series> all = Collector(simulation, {}).finish(end);
  std::erase_if(all, [](const Series& series) { return series.is_stand_in(); });
  return all;
}

} // namespace devs
