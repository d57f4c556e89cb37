#pragma once

#include "meters/meter.h"
#include "stats/ratio.h"

#include <optional>
#include <string>
#include <vector>

namespace devs {

/// Nothing if there are too few values.
inline std::optional<double> deviation_of(const Moments& moments, bool is_watch) {
  if (moments.count < (is_watch ? 1U : 2U))
    return std::nullopt;
  return is_watch ? moments.weighted_deviation() : moments.sample_deviation();
}

/// What one run saw of one `watch` or `tally`, or of one element of an array of them.
struct Series {
  struct Stretch {
    Time from = 0;
    double seconds = 0; ///< that were measured
    Summary summary;
  };

  std::string path, name;
  bool is_watch = false, is_time = false;
  std::uint64_t place = 0; ///< orders those of different parts of a split run: a group, and a place within it
  Moments moments;
  QuantileSketch sketch;
  double seconds = 0; ///< that were measured
  Ratio batches;
  std::vector<Stretch> stretches; ///< every series of every run of a plan has the same ones
  std::vector<double> outline;    ///< see `Outliner`; NaN for a stretch with no sample

  /// The last series of a run with families stands for each row of members that the run lacks, as none was made.
  bool is_stand_in() const { return name.empty(); }
  std::optional<double> deviation() const { return deviation_of(moments, is_watch); }
};

} // namespace devs
