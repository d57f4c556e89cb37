#pragma once

#include "kernel/simulation.h"
#include "stats/series.h"

#include <vector>

namespace devs {

/// Gathers the watches and tallies of one run, from the end of its warm-up.
class Collector : public Listener {
public:
  Collector(const ProgramInfo& program, Time warmup) : program_(program), warmup_(warmup) {}

  Interests interests() const override;

  void started(Simulation& simulation) override;
  void transitioned(const Component& component, Transition kind, bool rescheduled) override;
  void sampled(std::uint32_t component, std::uint32_t tally, std::uint32_t index, double value) override;

  /// The results if the run ends at `end`: in component order, and a component's watches before its tallies.
  std::vector<Series> results(Time end) const;

private:
  /// The value of a watch, and since when it has had it.
  struct Level {
    double value = 0;
    Time since = 0;
  };

  void add_series(const Component& component, Slice<StatisticInfo> statistics);
  void read_watches(const Component& component);
  void add_level(Series& series, Level level, Time until) const;

  const ProgramInfo& program_;
  Time warmup_;
  Simulation* simulation_ = nullptr;
  std::vector<std::size_t> first_series_; ///< by component
  std::vector<std::size_t> first_tally_;  ///< by component: a place in `tally_series_`
  std::vector<std::size_t> tally_series_; ///< the first series of each tally
  std::vector<Series> series_;
  std::vector<Level> levels_; ///< by series
};

} // namespace devs
