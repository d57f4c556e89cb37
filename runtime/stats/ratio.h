#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace devs {

/// The spread of a mean that is pooled from independent groups of unequal weight, which is a ratio of two sums.
class Ratio {
public:
  /// The mean of a group of weight 0 is ignored, but the group counts.
  void add(double mean, double weight);
  /// Half the width of the 95% interval, by the delta method. Needs two groups that have weight.
  std::optional<double> half_width_95() const;

  // All that it holds, in the order of a snapshot.
  auto counts() { return std::array{&groups_, &weighty_groups_}; }
  auto sums() { return std::array{&origin_, &weight_, &excess_, &weight_squares_, &excess_squares_, &products_}; }

private:
  std::uint64_t groups_ = 0, weighty_groups_ = 0;
  double origin_ = 0; ///< the first mean. A group's excess is its weight times its distance from this
  double weight_ = 0, excess_ = 0;
  double weight_squares_ = 0, excess_squares_ = 0, products_ = 0;
};

} // namespace devs
