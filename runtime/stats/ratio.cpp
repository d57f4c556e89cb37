#include "stats/ratio.h"

#include "meters/moments.h"

#include <algorithm>
#include <cmath>

namespace devs {

void Ratio::add(double mean, double weight) {
  ++groups_;
  if (weight == 0)
    return;
  if (weighty_groups_++ == 0)
    origin_ = mean;
  const double excess = (mean - origin_) * weight;
  weight_ += weight;
  excess_ += excess;
  weight_squares_ += weight * weight;
  excess_squares_ += excess * excess;
  products_ += excess * weight;
}

std::optional<double> Ratio::half_width_95() const {
  if (weighty_groups_ < 2)
    return std::nullopt;
  const auto n = static_cast<double>(groups_);
  const double shift = excess_ / weight_;
  const double residual_squares =
      std::max(excess_squares_ - (shift * ((2 * products_) - (shift * weight_squares_))), 0.0);
  return student_975(groups_ - 1) * std::sqrt(residual_squares * n / (n - 1)) / weight_;
}

} // namespace devs
