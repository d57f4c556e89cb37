#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace devs {

/// What five samples tell of a smooth function on an interval: the polynomial through them, in Chebyshev's basis.
class Quartic {
public:
  using Samples = std::array<double, 5>;

  /// Where they are taken, as fractions of the interval. No period divides these evenly.
  static constexpr Samples nodes{0, (2 - std::numbers::sqrt2) / 4, 0.5, (2 + std::numbers::sqrt2) / 4, 1};
  /// Those of Clenshaw and Curtis, which give the mean.
  static constexpr Samples weights{1.0 / 30, 8.0 / 30, 12.0 / 30, 8.0 / 30, 1.0 / 30};

  explicit Quartic(const Samples& at) {
    const double ends = (at[4] + at[0]) / 2, inner = at[3] + at[1];
    const double rise = (at[4] - at[0]) / 2, inner_rise = (at[3] - at[1]) / std::numbers::sqrt2;
    level_ = std::abs(ends + inner + at[2]) / 4;
    slope_ = std::abs(rise + inner_rise) / 2;
    bend_ = std::abs(ends - at[2]) / 2;
    doubt_ = distrust * ((std::abs(rise - inner_rise) / 2) + (std::abs(ends - inner + at[2]) / 4));
  }

  // A NaN makes these true, since more samples would tell no more.
  bool avoids_zero() const { return !(level_ <= slope_ + bend_ + doubt_); }
  bool is_monotonic() const { return !(slope_ < (4 * bend_) + doubt_); }

private:
  /// The last two terms stand for all that the samples have missed.
  static constexpr double distrust = 32;

  double level_, slope_, bend_, doubt_;
};

/// Whether they may be the last few bits that are left of a difference, in which no shape is to be found.
inline bool is_rounding_noise(const Quartic::Samples& samples) {
  constexpr std::uint64_t low_bits = (std::uint64_t{1} << 40) - 1;
  return std::ranges::all_of(samples, [](double each) { return (std::bit_cast<std::uint64_t>(each) & low_bits) == 0; });
}

} // namespace devs
