#pragma once

#include "stats/moments.h"
#include "stats/quantile_sketch.h"

#include <optional>
#include <string>

namespace devs {

/// What was seen of one `watch` or `tally`, or of one element of an array of them.
struct Series {
  std::string path, name;
  bool is_watch = false; ///< then each value weighs as many ticks as it lasted; a tally's weigh 1
  Moments moments;
  QuantileSketch sketch;

  void add(double value, double weight) {
    moments.add(value, weight);
    if (!__builtin_isnan(value))
      sketch.add(value, weight);
  }

  /// Nothing if there are too few values.
  std::optional<double> deviation() const {
    if (moments.count < (is_watch ? 1U : 2U))
      return std::nullopt;
    return is_watch ? moments.weighted_deviation() : moments.sample_deviation();
  }
};

} // namespace devs
