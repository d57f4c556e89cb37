#pragma once

#include "meters/meter.h"

#include <optional>
#include <string>

namespace devs {

/// What was seen of one `watch` or `tally`, or of one element of an array of them.
struct Series {
  std::string path, name;
  bool is_watch = false;
  Moments moments;
  QuantileSketch sketch;

  /// Nothing if there are too few values.
  std::optional<double> deviation() const {
    if (moments.count < (is_watch ? 1U : 2U))
      return std::nullopt;
    return is_watch ? moments.weighted_deviation() : moments.sample_deviation();
  }
};

} // namespace devs
