#include "equations/quadrature.h"

#include "equations/code_probe.h"
#include "equations/quartic.h"
#include "meters/meter.h"

#include <algorithm>

namespace devs {
namespace {

struct Reading {
  double value = 0, weight = 1;
};

/// Divides a smooth stretch into *panels* of five readings. One is halved until it runs one way, so that the extremes
/// are seen, and spans little of the watch's range, so that the quantiles are.
template <class Read>
class Quadrature {
public:
  Quadrature(Meter& meter, const Read& read)
      : meter_(meter), read_(read), least_(meter.summary.moments.min), greatest_(meter.summary.moments.max) {}

  void add(double from, double to) { add_panel(from, to, read_(from), read_(to), 0); }

private:
  void add_panel(double from, double to, Reading first, Reading last, int depth) {
    const auto read_node = [&](std::size_t node) { return read_(from + (Quartic::nodes[node] * (to - from))); };
    const std::array readings{first, read_node(1), read_node(2), read_node(3), last};
    Quartic::Samples values, weights;
    std::ranges::transform(readings, values.begin(), &Reading::value);
    std::ranges::transform(readings, weights.begin(), &Reading::weight);
    constexpr int deepest = 12;
    if (depth < deepest && (is_too_coarse(values) || is_uneven(weights))) {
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
    return high - low > noise * std::max(std::abs(least_), std::abs(greatest_)) &&
           (high - low > widest * (greatest_ - least_) || !Quartic(values).is_monotonic());
  }

  static bool is_uneven(const Quartic::Samples& weights) {
    const auto [low, high] = std::ranges::minmax(weights);
    return low < 0.75 * high;
  }

  Meter& meter_;
  const Read& read_;
  double least_, greatest_;
};

} // namespace

void measure_curve(Context& context, Component& component, CurveReading reading, std::int64_t index, Meter& meter,
                   Time until) {
  const auto& solution = slot_of<Solution>(component, equations_of(context, component).solution_offset);
  Time from = std::max(meter.since, solution.start);
  if (!solution.has_curve() || from >= until)
    return;
  System system(context, component);
  Reading latest;
  const auto read = [&] { latest.value = reading(&context, &component, index, &latest.weight); };
  CodeProbe probe(system, read);
  bool is_held = true;
  const auto read_at = [&](double ticks) {
    system.put_curve(ticks);
    is_held ? probe.branches.begin_replay() : probe.branches.begin_free_run();
    read();
    latest.weight = std::max(latest.weight, 0.0); // it may pass zero in the last tick before a flip
    return latest;
  };
  // A fault between transitions leaves a gap. If it lasts, the next transition reports it.
  system.survives([&] {
    constexpr int most_flips = 4096; // beyond which they are as good as a smooth slope
    for (int flips = 0; from < until; ++flips) {
      is_held = flips < most_flips;
      probe.record_at(from);
      const std::optional<Flip> flip = is_held ? find_flip(probe, probe.branches, from, until).first : std::nullopt;
      const Time to = flip ? flip->time : until;
      Quadrature(meter, read_at)
          .add(static_cast<double>(from - solution.start), static_cast<double>(to - solution.start));
      from = to;
    }
  });
  meter.since = until;
}

} // namespace devs
