#include "random/samplers.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace devs {
namespace {

/// The natural logarithm for 0 < x <= 1, by the series of atanh, as `std::log` cannot make a constant.
constexpr double constant_log(double x) {
  int doublings = 0;
  for (; x < 0.7; ++doublings)
    x *= 2;
  const double ratio = (x - 1) / (x + 1);
  double sum = 0;
  for (int odd = 31; odd > 0; odd -= 2)
    sum = (sum * ratio * ratio) + (1.0 / odd);
  return (2 * ratio * sum) - (doublings * std::numbers::ln2);
}

constexpr Ziggurat make_ziggurat() {
  // Where the tail must start for the last box to end at height 1, and exp(-x) there.
  constexpr double tail_start = 7.69711747013104972, tail_height = 4.54134353841496755e-4;
  constexpr double area = (tail_start + 1) * tail_height;
  Ziggurat boxes{.width = {tail_start + 1, tail_start}, .height = {0, tail_height}};
  for (unsigned i = 2; i < Ziggurat::layers; ++i) {
    boxes.height[i] = boxes.height[i - 1] + (area / boxes.width[i - 1]);
    boxes.width[i] = -constant_log(boxes.height[i]);
  }
  boxes.height[Ziggurat::layers] = 1;
  return boxes;
}

/// Arranged, with Stirling's series, so that nothing large cancels when the mean is large.
double log_poisson_probability(double k, double mean) {
  if (k < 16) {
    double factorial = 1;
    for (int factor = 2; factor <= k; ++factor)
      factorial *= factor;
    return (k * std::log(mean)) - mean - std::log(factorial);
  }
  const double correction = (1 - ((1 - (2 / (7 * k * k))) / (30 * k * k))) / (12 * k);
  return (k - mean) - (k * std::log1p((k - mean) / mean)) - (std::log(2 * std::numbers::pi * k) / 2) - correction;
}

/// Transformed rejection (Hörmann, 1993), for a mean of 10 or more.
std::int64_t large_poisson(Stream& stream, double mean) {
  const double b = 0.931 + (2.53 * std::sqrt(mean));
  const double a = -0.059 + (0.02483 * b);
  const double hat_scale = 1.1239 + (1.1328 / (b - 3.4));
  const double surely_under = 0.9277 - (3.6224 / (b - 2));
  while (true) {
    const double u = unit_uniform(stream) - 0.5;
    const double v = unit_uniform(stream);
    const double margin = 0.5 - std::abs(u);
    const double k = std::floor((((2 * a / margin) + b) * u) + mean + 0.43);
    if (margin >= 0.07 && v <= surely_under)
      return static_cast<std::int64_t>(k);
    if (k < 0 || k >= 0x1p63 || (margin < 0.013 && v > margin))
      continue;
    if (std::log(v * hat_scale / ((a / (margin * margin)) + b)) <= log_poisson_probability(k, mean))
      return static_cast<std::int64_t>(k);
  }
}

/// Transformed rejection again (Hörmann, 1993), for p <= 1/2 and a mean of 10 or more. It draws the distance from the
/// mode, so that a count too large for a double still has all its digits.
std::int64_t large_binomial(Stream& stream, std::int64_t trials, double p) {
  const auto n = static_cast<double>(trials);
  const double mean = n * p, deviation = std::sqrt(mean * (1 - p)), mode = std::floor(mean + p);
  const double b = 1.15 + (2.53 * deviation);
  const double a = -0.0873 + (0.0248 * b) + (0.01 * p);
  const double surely_under = 0.92 - (4.2 / b);
  // Up to a factor, successes and failures are independent Poisson counts.
  const auto log_weight = [&](double k) {
    return log_poisson_probability(k, mean) + log_poisson_probability(n - k, n - mean);
  };
  while (true) {
    const double u = unit_uniform(stream) - 0.5;
    const double v = unit_uniform(stream);
    const double margin = 0.5 - std::abs(u);
    const double distance = std::floor((((2 * a / margin) + b) * u) + (mean - mode) + 0.5);
    if (distance < -mode || distance > std::min(n - mode, 0x1p61))
      continue;
    if ((margin >= 0.07 && v <= surely_under) ||
        std::log(v * (2.83 + (5.1 / b)) * deviation / ((a / (margin * margin)) + b)) <=
            log_weight(mode + distance) - log_weight(mode))
      return static_cast<std::int64_t>(mode) + static_cast<std::int64_t>(distance);
  }
}

} // namespace

constexpr Ziggurat exponential_ziggurat = make_ziggurat();

double exponential_at_edge(Stream& stream, unsigned layer, double x) {
  const Ziggurat& boxes = exponential_ziggurat;
  if (layer == 0) // the tail is the whole distribution again, shifted
    return boxes.width[1] + standard_exponential(stream);
  const double y = boxes.height[layer] + (unit_uniform(stream) * (boxes.height[layer + 1] - boxes.height[layer]));
  return y < std::exp(-x) ? x : standard_exponential(stream);
}

// Marsaglia's polar method. Its second value is dropped, so that a stream stays one word.
double standard_normal(Stream& stream) {
  while (true) {
    const double x = (2 * unit_uniform(stream)) - 1;
    const double y = (2 * unit_uniform(stream)) - 1;
    const double square = (x * x) + (y * y);
    if (square < 1 && square > 0)
      return x * std::sqrt(-2 * std::log(square) / square);
  }
}

// Marsaglia and Tsang, 2000.
double standard_gamma(Stream& stream, double shape) {
  if (shape < 1) {
    const double larger = standard_gamma(stream, shape + 1);
    return larger * std::exp(-standard_exponential(stream) / shape);
  }
  const double d = shape - (1.0 / 3);
  const double c = 1 / (3 * std::sqrt(d));
  while (true) {
    const double x = standard_normal(stream);
    const double root = 1 + (c * x);
    if (root <= 0)
      continue;
    const double v = root * root * root;
    const double u = unit_uniform(stream);
    if (u < 1 - (0.0331 * x * x * x * x) || std::log(u) < (x * x / 2) + (d * (1 - v + std::log(v))))
      return d * v;
  }
}

std::int64_t poisson(Stream& stream, double mean) {
  if (mean >= 10)
    return large_poisson(stream, mean);
  std::int64_t arrivals = 0;
  double time = standard_exponential(stream);
  for (; time < mean; ++arrivals)
    time += standard_exponential(stream);
  return arrivals;
}

double standard_beta(Stream& stream, double a, double b) {
  const double least = std::min(a, b), raise = least < 1 ? 1 : 0;
  const double x = standard_gamma(stream, a + raise);
  const double y = standard_gamma(stream, b + raise);
  if (least >= 1)
    return 1 / (1 + (y / x));
  // Small shapes would make both gammas 0, so their ratio is found as a logarithm.
  const double shrink_x = standard_exponential(stream) * (least / a);
  const double shrink_y = standard_exponential(stream) * (least / b);
  return 1 / (1 + std::exp(std::log(y) - std::log(x) + ((shrink_x - shrink_y) / least)));
}

std::int64_t binomial(Stream& stream, std::int64_t trials, double p) {
  if (p > 0.5)
    return trials - binomial(stream, trials, 1 - p);
  if (p == 0)
    return 0;
  auto left = static_cast<double>(trials);
  if (left * p >= 10)
    return large_binomial(stream, trials, p);
  const double rate = success_rate(p);
  for (std::int64_t successes = 0;; ++successes) {
    left -= failures_before_success(stream, rate) + 1;
    if (left < 0)
      return successes;
  }
}

} // namespace devs
