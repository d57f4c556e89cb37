#pragma once

#include <cstdint>

namespace devs {

/// The weighted mean and spread of some values. It updates the squares about the running mean, as subtracting a squared
/// sum would lose them when the values are large and close.
struct Moments {
  std::uint64_t count = 0;
  double weight = 0, sum = 0;
  double squares = 0; ///< of the deviations from the mean
  double min = __builtin_inf(), max = -__builtin_inf();

  void add(double value, double value_weight) {
    merge({.count = 1, .weight = value_weight, .sum = value * value_weight, .min = value, .max = value});
  }
  void merge(const Moments& other);

  double mean() const;
  /// Of the values as a sample; needs two.
  double sample_deviation() const;
  /// Of the values as weighted.
  double weighted_deviation() const;
  /// Half the width of Student's 95% interval for the mean; needs two values.
  double half_width_95() const;
};

/// The t with 97.5% of Student's distribution below it.
double student_975(std::uint64_t degrees_of_freedom);

} // namespace devs
