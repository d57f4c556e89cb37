#pragma once

#include "devs/arithmetic.h"

#include <cstdint>
#include <span>
#include <vector>

namespace devsc::verify {

using devs::infinity;
using devs::Time;

/// A zone's matrix, row by row.
using Bounds = std::span<const Time>;

/// A set of clock values in whole ticks, as a difference-bound matrix: entry (i, j) is the most that clock i can be
/// ahead of clock j, and clock 0 is always zero. Whole ticks need no strict bounds, and each bound is kept as tight as
/// the others allow, so that some whole-tick value meets it and zones compare entry by entry.
class Zone {
public:
  void assign(Bounds bounds);
  Bounds bounds() const { return bounds_; }
  /// Counts clock 0 too.
  std::uint32_t size() const { return size_; }
  Time at(std::uint32_t i, std::uint32_t j) const { return bounds_[(i * size_) + j]; }
  Time least(std::uint32_t clock) const { return -at(0, clock); }
  Time most(std::uint32_t clock) const { return at(clock, 0); }

  /// Keeps the values with clock i - clock j <= bound, of which there must be some.
  void constrain(std::uint32_t i, std::uint32_t j, Time bound);
  /// Adds every later moment at which no clock has passed its limit. `limits` starts with that of clock 1, and clocks
  /// beyond it have none. No clock may be past its limit yet.
  void let_time_pass(std::span<const Time> limits);
  /// Moves every value on by one tick.
  void tick();
  /// Becomes `from` with other clocks: clock i + 1 has the value of clock `origins[i]`, so that 0 resets it.
  void rearrange(const Zone& from, std::span<const std::uint32_t> origins);
  /// Adds to each clock, from 1 on, as far as there are numbers.
  void shift(std::span<const Time> shifts);
  /// Adds a clock that has any of these values, whatever the others have.
  void add_clock(Time least, Time most);
  /// Adds every value that differs only by a smaller, or only by a greater, value of the clock.
  void forget_least(std::uint32_t clock);
  void forget_most(std::uint32_t clock);

private:
  Time& entry(std::uint32_t i, std::uint32_t j) { return bounds_[(i * size_) + j]; }

  std::uint32_t size_ = 1;
  std::vector<Time> bounds_{0};
};

/// For zones over the same clocks.
inline bool includes(Bounds outer, Bounds inner) {
  for (std::size_t at = 1; at < outer.size(); ++at)
    if (outer[at] < inner[at])
      return false;
  return true;
}

/// The same, leaving out the last clock.
bool includes_but_for_last(const Zone& outer, const Zone& inner);

/// The sum of two bounds. One that is past the last tick bounds nothing.
inline Time add_bounds(Time a, Time b) {
  Time sum = 0;
  if (a == infinity || b == infinity)
    return infinity;
  if (__builtin_add_overflow(a, b, &sum))
    return a > 0 ? infinity : -infinity;
  return sum;
}

} // namespace devsc::verify
