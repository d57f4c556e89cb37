#include "meters/moments.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace devs {
namespace {

/// P(|T| < t), where `angle` is atan(t / sqrt(degrees)) (Abramowitz and Stegun, 26.7.3 and 26.7.4).
double student_central_mass(double angle, unsigned degrees) {
  const bool is_odd = degrees % 2 == 1;
  const double cosine = std::cos(angle);
  double term = is_odd ? cosine : 1, sum = 0;
  for (unsigned power = is_odd ? 1 : 0; power + 2 <= degrees; power += 2) {
    sum += term;
    term *= cosine * cosine * (power + 1) / (power + 2);
  }
  return is_odd ? (angle + (std::sin(angle) * sum)) * 2 / std::numbers::pi : std::sin(angle) * sum;
}

} // namespace

void Moments::merge(const Moments& other) {
  if (other.count == 0)
    return;
  if (count == 0) {
    *this = other;
    return;
  }
  squares += squares_between(other.plain_mean(), other.weight);
  squares += other.squares;
  count += other.count;
  weight += other.weight;
  sum += other.sum;
  widen(other.min, other.max);
  const double shift = other.first - first;
  squares_from_first += other.squares_from_first + (shift * ((2 * other.sum_from_first) + (shift * other.weight)));
  sum_from_first += other.sum_from_first + (shift * other.weight);
}

void Moments::add(double value, double value_weight) {
  if (count == 0)
    first = value;
  else
    squares += squares_between(value, value_weight);
  add_to_sums(value, value_weight);
  widen(value, value);
  const double weighted = (value - first) * value_weight;
  sum_from_first += weighted;
  squares_from_first += weighted * (value - first);
}

void Moments::widen(double least, double greatest) {
  min = std::min(min, least);
  max = std::max(max, greatest);
  are_close = max - min < 1e-6 * std::abs(min) || max - min == 0;
}

double Moments::best_squares() const {
  return are_close ? std::max(squares_from_first - (sum_from_first * sum_from_first / weight), 0.0) : squares;
}

double Moments::mean() const { return are_close ? first + (sum_from_first / weight) : plain_mean(); }

double Moments::sample_deviation() const { return std::sqrt(best_squares() / (weight - 1)); }

double Moments::weighted_deviation() const { return std::sqrt(best_squares() / weight); }

double Moments::half_width_95() const { return student_975(count - 1) * sample_deviation() / std::sqrt(weight); }

double student_975(std::uint64_t degrees_of_freedom) {
  const auto n = static_cast<double>(degrees_of_freedom);
  if (degrees_of_freedom > 100) { // the expansion about the normal quantile (26.7.5) is then good to ten digits
    constexpr double z = 1.959963984540054, s = z * z;
    constexpr double g1 = (s + 1) / 4, g2 = ((((5 * s) + 16) * s) + 3) / 96;
    constexpr double g3 = ((((((3 * s) + 19) * s) + 17) * s) - 15) / 384;
    constexpr double g4 = ((((((((79 * s) + 776) * s) + 1482) * s) - 1920) * s) - 945) / 92160;
    return z * (1 + ((g1 + ((g2 + ((g3 + (g4 / n)) / n)) / n)) / n));
  }
  double low = 0, high = std::numbers::pi / 2;
  for (int halvings = 0; halvings < 56; ++halvings) {
    const double middle = (low + high) / 2;
    (student_central_mass(middle, degrees_of_freedom) < 0.95 ? low : high) = middle;
  }
  return std::sqrt(n) * std::tan(low);
}

} // namespace devs
