#pragma once

#include "equations/quartic.h"
#include "meters/meter.h"

#include <algorithm>

namespace devs {

/// What a watch gives at one moment.
struct Reading {
  double value = 0, weight = 1;
};

/// Feeds a meter with *panels* of five readings. A panel is halved until it runs one way, so that the extremes are
/// seen, and spans little of the watch's range, so that the quantiles are. `Read` takes a time in ticks.
template <class Read>
class Quadrature {
public:
  Quadrature(Meter& meter, const Read& read)
      : meter_(meter), read_(read), least_(meter.summary.moments.min), greatest_(meter.summary.moments.max) {}

  void add(double from, double to) {
    const Reading first = read_(from);
    add_panel(from, to, first, read_(to), 0);
  }

private:
  static constexpr int deepest = 30, most_halvings = 4096;

  void add_panel(double from, double to, Reading first, Reading last, int depth) {
    const auto read_node = [&](std::size_t node) { return read_(from + (Quartic::nodes[node] * (to - from))); };
    const std::array readings{first, read_node(1), read_node(2), read_node(3), last};
    Quartic::Samples values, weights;
    std::ranges::transform(readings, values.begin(), &Reading::value);
    std::ranges::transform(readings, weights.begin(), &Reading::weight);
    if (depth < deepest && to - from > 1 && (is_too_coarse(values) || is_uneven(weights)) &&
        ++halvings_ < most_halvings) {
      const double middle = from + ((to - from) / 2);
      add_panel(from, middle, first, readings[2], depth + 1);
      return add_panel(middle, to, readings[2], last, depth + 1);
    }
    for (std::size_t node = 0; node < readings.size(); ++node)
      meter_.hold(values[node], weights[node] * Quartic::weights[node] * (to - from));
  }

  bool is_too_coarse(const Quartic::Samples& values) {
    const auto [low, high] = std::ranges::minmax(values);
    least_ = std::min(least_, low);
    greatest_ = std::max(greatest_, high);
    constexpr double noise = 1e-9, widest = 1.0 / 48;
    if (high - low <= noise * std::max(std::abs(least_), std::abs(greatest_)) ||
        (high - low < noise && is_rounding_noise(values)))
      return false;
    return high - low > widest * (greatest_ - least_) || !Quartic(values).is_monotonic();
  }

  bool is_uneven(const Quartic::Samples& weights) {
    const auto [low, high] = std::ranges::minmax(weights);
    heaviest_ = std::max(heaviest_, high);
    return high - low > heaviest_ / 16;
  }

  Meter& meter_;
  const Read& read_;
  double least_, greatest_, heaviest_ = 0;
  int halvings_ = 0;
};

} // namespace devs
