#pragma once

#include "stats/measuring.h"
#include "stats/series.h"

#include <functional>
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
  explicit Outliner(const Measuring& measuring);

  /// Takes up the series that have been added. If there are too many, the elements of arrays get no outline.
  void follow(std::span<Series> series);
  /// Applies the same rule to the series of all the parts of a split run.
  static void drop_excess(std::span<Series> series);

  /// Where the stretch ends. It is `infinity` for the last one.
  Time horizon() const { return horizon_; }
  /// Whether a run that ends at this time has reached the stretch.
  bool has_begun_by(Time end) const { return every_ != 0 && end >= start_; }
  /// `read` gives the moments of the series of that number, up to the end of the stretch.
  void end_stretch(std::span<Series> series, const std::function<Moments(std::size_t)>& read);
  /// For a run that is resumed, as if the stretches up to that time had ended.
  void skip_to(Time time);

  struct Followed {
    std::size_t series;
    Moments seen; ///< when the stretch began
  };
  std::span<Followed> followed() { return followed_; }

private:
  void begin_stretch(Time start);

  std::vector<Followed> followed_;
  std::size_t considered_ = 0, stretches_ = 0;
  Time every_ = 0, until_ = 0, start_ = 0, horizon_ = infinity;
};

} // namespace devs
