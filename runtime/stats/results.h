#pragma once

#include "meters/meter.h"
#include "stats/ratio.h"

#include <optional>
#include <string>
#include <vector>

namespace devs {

struct Estimate {
  std::optional<double> value;      ///< nothing if there is no sample
  std::optional<double> half_width; ///< of the 95% interval; nothing if there are too few replications
};

/// Of the mean of some independent values.
inline Estimate estimate_of(const Moments& values) {
  return {.value = values.count > 0 ? std::optional(values.mean()) : std::nullopt,
          .half_width = values.count > 1 ? std::optional(values.half_width_95()) : std::nullopt};
}

/// What the replications of a point say of one statistic, over the whole run or a stretch of it. Times are in seconds.
struct Figures {
  Time from = 0; ///< of a stretch: where it begins in the run, or in the cycle
  std::uint64_t replications = 0;
  Summary all;         ///< the samples of all replications together, and their quantile sketch
  Moments means;       ///< of the replications that have a sample
  Moments differences; ///< of those means from the first point's; empty there, and without `--compare`
  Moments sums;        ///< of each replication: a tally's samples, or a watch's integral
  Ratio pooled;
  double seconds = 0;                                      ///< that were measured, in all replications
  std::optional<double> batch_half_width;                  ///< of a single replication
  std::vector<std::optional<double>> means_by_replication; ///< kept only for others to be compared with

  Estimate mean() const { return estimate_of(means); }
  Estimate difference() const { return estimate_of(differences); }
};

struct StatisticResult {
  std::string path, name;
  bool is_watch = false, is_time = false;
  Figures whole;
  std::vector<Figures> stretches; ///< in order of `from`; none without `--every`. Some may have no replications
  std::vector<Moments> outline;   ///< for each stretch of the outlines, of the replications' means
};

/// A point whose runs have all ended.
struct PointResult {
  std::vector<std::string> labels; ///< the values of what is swept
  std::vector<StatisticResult> statistics;
};

} // namespace devs
