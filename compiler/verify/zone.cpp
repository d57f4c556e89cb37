#include "verify/zone.h"

#include <algorithm>
#include <cmath>

namespace devsc::verify {

void Zone::assign(Bounds bounds) {
  size_ = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(bounds.size())));
  bounds_.assign(bounds.begin(), bounds.end());
}

void Zone::constrain(std::uint32_t i, std::uint32_t j, Time bound) {
  if (at(i, j) <= bound)
    return;
  // Column i and row j cannot get tighter, so they may be read while the rest is written.
  for (std::uint32_t from = 0; from < size_; ++from) {
    const Time to_j = add_bounds(at(from, i), bound);
    if (to_j >= at(from, j))
      continue;
    for (std::uint32_t to = 0; to < size_; ++to)
      entry(from, to) = std::min(at(from, to), add_bounds(to_j, at(j, to)));
  }
}

void Zone::let_time_pass(std::span<const Time> limits) {
  for (std::uint32_t i = 1; i < size_; ++i) {
    Time most = infinity;
    for (std::uint32_t j = 1; j <= limits.size(); ++j)
      most = std::min(most, add_bounds(at(i, j), limits[j - 1]));
    entry(i, 0) = most;
  }
}

void Zone::tick() {
  for (std::uint32_t i = 1; i < size_; ++i) {
    entry(i, 0) = add_bounds(at(i, 0), 1);
    entry(0, i) = add_bounds(at(0, i), -1);
  }
}

void Zone::rearrange(const Zone& from, std::span<const std::uint32_t> origins) {
  size_ = origins.size() + 1;
  bounds_.resize(std::size_t{size_} * size_);
  Time* out = bounds_.data();
  for (std::uint32_t i = 0; i < size_; ++i) {
    const Time* row = &from.bounds_[i == 0 ? 0 : origins[i - 1] * from.size_];
    *out++ = row[0];
    for (const std::uint32_t origin : origins)
      *out++ = row[origin];
  }
}

void Zone::shift(std::span<const Time> shifts) {
  for (std::uint32_t clock = 1; clock <= shifts.size(); ++clock) {
    for (std::uint32_t other = 0; other < size_ && shifts[clock - 1] != 0; ++other) {
      if (other == clock)
        continue;
      entry(clock, other) = add_bounds(at(clock, other), shifts[clock - 1]);
      entry(other, clock) = add_bounds(at(other, clock), -shifts[clock - 1]);
    }
  }
}

void Zone::add_clock(Time least, Time most) {
  const std::uint32_t clock = size_++;
  bounds_.resize(std::size_t{size_} * size_);
  for (std::uint32_t row = clock; row-- > 1;)
    std::copy_backward(&bounds_[std::size_t{row} * clock], &bounds_[std::size_t{row + 1} * clock], &entry(row, clock));
  for (std::uint32_t other = 0; other < clock; ++other) {
    entry(clock, other) = add_bounds(most, at(0, other));
    entry(other, clock) = add_bounds(at(other, 0), -least);
  }
  entry(clock, clock) = 0;
}

void Zone::forget_least(std::uint32_t clock) {
  for (std::uint32_t other = 0; other < size_; ++other)
    entry(other, clock) = other == clock ? 0 : infinity;
}

void Zone::forget_most(std::uint32_t clock) {
  for (std::uint32_t other = 0; other < size_; ++other)
    entry(clock, other) = other == clock ? 0 : infinity;
}

bool includes_but_for_last(const Zone& outer, const Zone& inner) {
  for (std::uint32_t i = 0; i + 1 < outer.size(); ++i)
    for (std::uint32_t j = 0; j + 1 < outer.size(); ++j)
      if (outer.at(i, j) < inner.at(i, j))
        return false;
  return true;
}

} // namespace devsc::verify
