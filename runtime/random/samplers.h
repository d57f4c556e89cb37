#pragma once

// Samplers with standard parameters. The inline ones are compiled into models.

#include "random/stream.h"

#include <cmath>
#include <cstdint>

namespace devs {

/// From 0 up to, but never, 1.
inline double unit_uniform(Stream& stream) {
  return static_cast<double>(static_cast<std::int64_t>(stream.next() >> 11)) * 0x1p-53;
}

/// Both ends are included, and `low <= high`. Multiplies, and rejects the few products that would bias the result
/// (Lemire, 2019).
inline std::int64_t uniform_int(Stream& stream, std::int64_t low, std::int64_t high) {
  const std::uint64_t count = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
  if (count == 0) [[unlikely]]
    return static_cast<std::int64_t>(stream.next());
  __uint128_t product = static_cast<__uint128_t>(stream.next()) * count;
  if (static_cast<std::uint64_t>(product) < count) [[unlikely]] {
    const std::uint64_t biased = (0 - count) % count;
    while (static_cast<std::uint64_t>(product) < biased)
      product = static_cast<__uint128_t>(stream.next()) * count;
  }
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + static_cast<std::uint64_t>(product >> 64));
}

/// Boxes of equal area that cover exp(-x) (Marsaglia and Tsang, 2000). Box `i` is `width[i]` wide and reaches from
/// `height[i]` to `height[i + 1]`; the part of box 0 beyond `width[1]` stands for the tail.
struct Ziggurat {
  static constexpr unsigned layers = 256;
  double width[layers + 1];
  double height[layers + 1];
};

extern const Ziggurat exponential_ziggurat;

/// Finishes `standard_exponential` for a point that is not surely under the curve.
double exponential_at_edge(Stream& stream, unsigned layer, double x);

/// With mean 1; never 0, so that an infinite mean gives infinity.
inline double standard_exponential(Stream& stream) {
  const std::uint64_t bits = stream.next();
  const unsigned layer = bits % Ziggurat::layers;
  const double across = static_cast<double>(static_cast<std::int64_t>((bits >> 11) | 1)) * 0x1p-53;
  const double x = across * exponential_ziggurat.width[layer];
  if (x < exponential_ziggurat.width[layer + 1]) [[likely]]
    return x;
  return exponential_at_edge(stream, layer, x);
}

double standard_normal(Stream& stream);

/// With scale 1.
double standard_gamma(Stream& stream, double shape);

inline constexpr double largest_poisson_mean = 1e18;

std::int64_t poisson(Stream& stream, double mean);

double standard_beta(Stream& stream, double a, double b);

/// Trials that succeed with probability `p` are like unit intervals in which arrivals come at this rate.
inline double success_rate(double p) { return -std::log1p(-p); }

inline double failures_before_success(Stream& stream, double rate) {
  return std::floor(standard_exponential(stream) / rate);
}

std::int64_t binomial(Stream& stream, std::int64_t trials, double p);

} // namespace devs
