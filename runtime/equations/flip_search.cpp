#include "equations/flip_search.h"

#include "equations/quartic.h"

#include <algorithm>

namespace devs {
namespace {

class Searcher {
public:
  Searcher(Probe& probe, const Branches& branches) : probe_(probe), branches_(branches), count_(branches.size()) {}

  FlipSearch search(Time from, Time to) {
    Reals gaps(2 * count_, 0.0, branches_.gaps().get_allocator());
    const Sample first = keep(from, gaps.data());
    if (const std::optional<std::size_t> branch = probe_.flip_at(to))
      close_in(first, first.time, {to, *branch});
    else
      look_between(first, keep(to, gaps.data() + count_));
    return {found_, intervals_ > many_intervals};
  }

private:
  static constexpr std::size_t many_intervals = 256, most_fine_intervals = 8192;
  static constexpr Time few_ticks = 8;

  /// A time at which nothing has flipped.
  struct Sample {
    Time time;
    const double* gaps;
  };

  Sample keep(Time time, double* room) const {
    std::ranges::copy(branches_.gaps(), room);
    return {time, room};
  }

  /// Finds a tick at which a flip begins, after `before`, and then makes sure that none comes between `first` and it.
  void close_in(Sample first, Time before, Flip flip) {
    while (flip.time - before > 1) {
      const Time middle = before + ((flip.time - before) / 2);
      if (const std::optional<std::size_t> branch = probe_.flip_at(middle))
        flip = {middle, *branch};
      else
        before = middle;
    }
    found_ = flip;
    if (before == first.time)
      return;
    probe_.flip_at(before);
    Reals gaps = branches_.gaps();
    look_between(first, {before, gaps.data()});
  }

  /// True if it has found a flip.
  bool look_between(Sample first, Sample last) {
    const Time width = last.time - first.time;
    if (width <= few_ticks)
      return look_at_each_tick(first.time, last.time);
    Reals gaps(3 * count_, 0.0, branches_.gaps().get_allocator());
    std::array<Sample, Quartic::nodes.size()> samples{first, {}, {}, {}, last};
    for (std::size_t node = 1; node <= 3; ++node) {
      const Time time = first.time + static_cast<Time>(Quartic::nodes[node] * static_cast<double>(width));
      if (const std::optional<std::size_t> branch = probe_.flip_at(time)) {
        close_in(first, samples[node - 1].time, {time, *branch});
        return true;
      }
      samples[node] = keep(time, gaps.data() + ((node - 1) * count_));
    }
    // Gaps that never look smooth must not hold up the run, so the search at last becomes coarser.
    ++intervals_;
    if (intervals_ > most_fine_intervals && intervals_ % 64 == 0 && finest_ < infinity / 2)
      finest_ *= 2;
    if (width <= finest_ || are_clear(samples))
      return false;
    return look_between(first, samples[2]) || look_between(samples[2], last);
  }

  bool look_at_each_tick(Time first, Time last) {
    for (Time time = first + 1; time < last; ++time) {
      if (const std::optional<std::size_t> branch = probe_.flip_at(time)) {
        found_ = {time, *branch};
        return true;
      }
    }
    return false;
  }

  bool are_clear(const std::array<Sample, Quartic::nodes.size()>& samples) const {
    for (std::size_t branch = 0; branch < count_; ++branch) {
      Quartic::Samples gaps;
      std::ranges::transform(samples, gaps.begin(), [&](const Sample& sample) { return sample.gaps[branch]; });
      if (const Quartic shape(gaps); !shape.avoids_zero() && !shape.is_monotonic() && !is_rounding_noise(gaps))
        return false;
    }
    return true;
  }

  Probe& probe_;
  const Branches& branches_;
  const std::size_t count_;
  std::optional<Flip> found_;
  std::size_t intervals_ = 0;
  Time finest_ = few_ticks;
};

} // namespace

FlipSearch find_flip(Probe& probe, const Branches& branches, Time from, Time to) {
  return branches.size() == 0 || to <= from ? FlipSearch() : Searcher(probe, branches).search(from, to);
}

} // namespace devs
