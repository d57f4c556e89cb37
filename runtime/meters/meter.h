#pragma once

#include "devs/arithmetic.h"
#include "meters/moments.h"
#include "meters/quantile_sketch.h"

#include <utility>

namespace devs {

struct Context;
struct Meter;

/// How the meter of a continuous watch gets the values since its last. It is part of the network, and no state.
struct Feed {
  void (*run)(Context* context, Meter* meter, Time until) = nullptr;
  Context* context = nullptr;
  std::uint32_t owner = 0; ///< the component or the instance
  std::uint32_t part = 0;  ///< the element of the array, or the environment of the observer
};

/// What is known of some weighted values.
struct Summary {
  Moments moments;
  QuantileSketch sketch;
};

/// Measures one `watch` or `tally`, or one element of an array of them, while a run goes on.
///
/// Each sample of a tally weighs 1. A watch gives one value for each stretch of time over which it stays the same,
/// which weighs as many ticks as it lasted, times the watch's own weight.
struct Meter {
  Time since = 0; ///< nothing before this is still to be counted; at first, the end of the warm-up
  double level = 0, level_weight = 1;
  double stretch_weight = 0; ///< up to `since`
  Summary summary;
  /// The latest value, which goes into the sketch with the next, once its bucket has been fetched.
  QuantileSketch::Bucket latest;
  Feed feed;

  [[gnu::always_inline]] void sample(Time now, double value) {
    if (now >= since)
      add(value, 1);
  }

  /// While its weight is 0, a watch has no value.
  [[gnu::always_inline]] void change_level(Time now, double value, double weight) {
    weigh_until(now);
    level_weight = weight;
    if (weight != 0 && value != level)
      end_stretch(std::exchange(level, value));
  }

  /// Every step before this time has been taken, and none after it.
  void catch_up(Time time) {
    if (feed.run)
      feed.run(feed.context, this, time);
  }

  /// For a Feed, which also keeps `since`.
  void hold(double value, double weight) {
    if (weight != 0 && value != level)
      end_stretch(std::exchange(level, value));
    stretch_weight += weight;
  }

  /// From now on, and until now, nothing is counted.
  void switch_off() { begin_anew(infinity); }

  /// Forgets what came before `time`, up to which the run has come.
  void begin_anew(Time time) { *this = {.since = time, .level = level, .level_weight = level_weight, .feed = feed}; }

  /// If the run ended at this time.
  Summary summary_at(Time end, bool is_watch) const { return Meter(*this).end_at(end, is_watch); }
  Summary end_at(Time end, bool is_watch) && {
    if (is_watch) {
      catch_up(end);
      weigh_until(end);
      end_stretch(level);
    }
    settle_latest();
    return std::move(summary);
  }

private:
  [[gnu::always_inline]] void add(double value, double weight) {
    if (!summary.moments.try_add_within(value, weight))
      return summary.moments.try_repeat(value, weight) ? summary.sketch.add(value, weight) : add_unusual(value, weight);
    summary.sketch.prefetch(value);
    const QuantileSketch::Bucket previous = std::exchange(latest, {.value = value, .weight = weight});
    if (previous.weight != 0) [[likely]]
      summary.sketch.add(previous.value, previous.weight);
  }

  [[gnu::noinline]] void add_unusual(double value, double weight) {
    settle_latest();
    summary.moments.add(value, weight);
    if (!__builtin_isnan(value))
      summary.sketch.add(value, weight);
  }

  void settle_latest() {
    if (latest.weight != 0)
      summary.sketch.add(latest.value, std::exchange(latest.weight, 0));
  }

  void weigh_until(Time now) {
    if (now > since)
      stretch_weight += static_cast<double>(now - std::exchange(since, now)) * level_weight;
  }

  [[gnu::always_inline]] void end_stretch(double value) {
    if (stretch_weight > 0)
      add(value, std::exchange(stretch_weight, 0));
  }
};

} // namespace devs
