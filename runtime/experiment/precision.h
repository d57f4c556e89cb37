#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace devs {

class Pooled;

/// How narrow the interval of each statistic should be.
struct Precision {
  /// Fewer give an interval that is too often narrow by chance.
  static constexpr std::uint64_t least_replications = 10;
  static constexpr std::uint64_t default_most_replications = 10'000;

  double half_width = 0;
  bool is_relative = false; ///< `half_width` is a share of the mean
  double unit = 1;          ///< of times, in seconds, as the table shows them

  /// Whether further replications could bring a statistic within it that is not yet.
  bool needs_more(const Pooled& pooled) const;
  /// Names the statistics that are not within it, if there are any.
  std::optional<std::string> shortfall(const Pooled& pooled) const;
};

/// From `2%` or `0.5`. Throws BadInput.
Precision read_precision(std::string_view text);

} // namespace devs
