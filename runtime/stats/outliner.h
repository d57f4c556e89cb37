#pragma once

#include "stats/measuring.h"
#include "stats/series.h"

#include <span>
#include <vector>

namespace devs {

/// The mean of what was added between two readings of a meter. Their weights must differ.
double mean_between(const Moments& before, const Moments& after);

/// Takes the outlines of a run's statistics. An outline is the mean in each stretch of `Measuring::outline_every`. The
/// meters run on, so that every other figure is that of a run without outlines.
class Outliner {
public:
  static constexpr std::size_t most_outlines = 1000;

  /// Takes none.
  Outliner() = default;
  /// There is a meter for each series. If they are too many, the elements of arrays get no outline.
  Outliner(const Measuring& measuring, std::span<Series> series, std::span<Meter* const> meters);

  /// Where the stretch ends. It is `infinity` for the last one.
  Time horizon() const { return horizon_; }
  void pass_horizon();
  void finish(Time end);

private:
  struct Followed {
    Series* series;
    const Meter* meter;
    Moments seen;
  };

  void begin_stretch(Time start);
  void end_stretch(Time end);

  std::vector<Followed> followed_;
  Time every_ = 0, until_ = 0, start_ = 0, horizon_ = infinity;
};

} // namespace devs
