#pragma once

#include <algorithm>
#include <cstdint>

namespace devs {

/// The weighted mean and spread of some values.
///
/// They are summed twice. The plain sums, with the squares about the running mean, suit all values but those that are
/// large and close, whose differences they round away. For those there are sums about the first value.
struct Moments {
  std::uint64_t count = 0;
  double weight = 0, sum = 0;
  double squares = 0; ///< of the deviations from the mean
  double min = __builtin_inf(), max = -__builtin_inf();
  double first = 0, sum_from_first = 0, squares_from_first = 0;

  /// They are all within a millionth of each other, or there are none.
  bool are_close = true;

  void add(double value, double value_weight);
  // The same for the two common cases, which are quick: a value within a wide range, and the only value so far.
  [[gnu::always_inline]] bool try_add_within(double value, double value_weight) {
    if (are_close || !(value >= min && value <= max))
      return false;
    squares += squares_between(value, value_weight);
    add_to_sums(value, value_weight);
    return true;
  }
  [[gnu::always_inline]] bool try_repeat(double value, double value_weight) {
    if (max - min + __builtin_fabs(value - min) != 0)
      return false;
    add_to_sums(value, value_weight);
    return true;
  }
  void merge(const Moments& other);

  double mean() const;
  /// Of the values as a sample; needs two.
  double sample_deviation() const;
  /// Of the values as weighted.
  double weighted_deviation() const;
  /// Half the width of Student's 95% interval for the mean; needs two values.
  double half_width_95() const;

private:
  /// Rounding in the sum must not move the mean of a constant.
  double plain_mean() const { return std::min(std::max(sum / weight, min), max); }
  /// What the squares gain from the distance to other values.
  double squares_between(double other_mean, double other_weight) const {
    const double gap = other_mean - plain_mean();
    return gap * gap * (weight * other_weight / (weight + other_weight));
  }
  void add_to_sums(double value, double value_weight) {
    ++count;
    weight += value_weight;
    sum += value * value_weight;
  }
  void widen(double least, double greatest);
  double best_squares() const;
};

/// The t with 97.5% of Student's distribution below it.
double student_975(std::uint64_t degrees_of_freedom);

} // namespace devs
