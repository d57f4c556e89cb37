#include "random/distribution.h"

#include "devs/arithmetic.h"
#include "random/samplers.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <type_traits>
#include <vector>

namespace devs {
namespace {

static_assert(std::has_unique_object_representations_v<Distribution>);

double real_of(std::uint64_t word) { return std::bit_cast<double>(word); }
std::int64_t int_of(std::uint64_t word) { return static_cast<std::int64_t>(word); }

/// A parameter that has the type of the result, a real or a time.
double amount_of(const Distribution& distribution, std::uint64_t word) {
  return distribution.result == TypeKind::Time ? ticks_as_real(int_of(word)) : real_of(word);
}

bool is_size(double x) { return x >= 0 && std::isfinite(x); }

const char* unless(bool good, const char* problem) { return good ? nullptr : problem; }

double draw_uniform(Stream& stream, double low, double high) {
  const double u = unit_uniform(stream);
  const double x = std::isfinite(high - low) ? low + ((high - low) * u) : (low * (1 - u)) + (high * u);
  return std::min(x, high);
}

double draw_triangular(Stream& stream, double low, double mode, double high) {
  const double u = unit_uniform(stream), width = high - low;
  if (width == 0)
    return low;
  const double rising = (mode - low) / width;
  const double x =
      u < rising ? low + (width * std::sqrt(u * rising)) : high - (width * std::sqrt((1 - u) * (1 - rising)));
  return std::clamp(x, low, high);
}

double draw_lognormal(Stream& stream, double mean, double deviation) {
  const double variance = std::log1p((deviation / mean) * (deviation / mean));
  return mean * std::exp((std::sqrt(variance) * standard_normal(stream)) - (variance / 2));
}

std::uint64_t draw_index(Stream& stream, const Distribution& distribution) {
  const std::span<const double> weights = discrete_weights(distribution);
  const std::span<const double> sums(weights.data() + weights.size(), weights.size());
  double point = unit_uniform(stream) * sums.back();
  if (point >= sums.back()) [[unlikely]]
    point = std::nextafter(sums.back(), 0);
  return std::ranges::upper_bound(sums, point) - sums.begin();
}

Drawn drawn_amount(const Distribution& distribution, double amount) {
  if (distribution.result != TypeKind::Time)
    return {std::bit_cast<std::uint64_t>(amount), false};
  constexpr double earliest = -0x1.fffffffffffffp62;
  const Outcome ticks = round_to_tick(std::max(amount, earliest));
  return {static_cast<std::uint64_t>(ticks.value), ticks.trouble == Trouble::PastLastTick};
}

/// A double cannot hold every time, so rounding may step just outside the bounds.
Drawn drawn_between(const Distribution& distribution, double amount, std::uint64_t low, std::uint64_t high) {
  const Drawn drawn = drawn_amount(distribution, amount);
  if (distribution.result != TypeKind::Time)
    return drawn;
  return {static_cast<std::uint64_t>(std::clamp(int_of(drawn.word), int_of(low), int_of(high))), false};
}

} // namespace

const char* parameter_problem(const Distribution& distribution) {
  const Distribution& d = distribution;
  const double a = amount_of(d, d.a), b = amount_of(d, d.b), c = amount_of(d, d.c);
  const bool is_time = d.result == TypeKind::Time;
  const auto ordered = [&](std::uint64_t low, std::uint64_t high) {
    return is_time ? int_of(low) <= int_of(high) : real_of(low) <= real_of(high);
  };
  const bool has_shape_and_scale = is_size(real_of(d.a)) && real_of(d.a) > 0 && is_size(b);
  switch (d.kind) {
  case DistKind::Exponential:
    return unless(is_time ? a >= 0 : is_size(a),
                  is_time ? "exponential needs a mean >= 0" : "exponential needs a finite mean >= 0");
  case DistKind::Uniform:
    return unless(std::isfinite(a) && std::isfinite(b) && ordered(d.a, d.b), "uniform needs finite lo <= hi");
  case DistKind::Normal:
    return unless(std::isfinite(a) && is_size(b), "normal needs a finite mean and a finite sd >= 0");
  case DistKind::Triangular:
    return unless(std::isfinite(c - a) && ordered(d.a, d.b) && ordered(d.b, d.c),
                  "triangular needs finite lo <= mode <= hi");
  case DistKind::Erlang:
    return unless(int_of(d.a) >= 1 && is_size(b), "erlang needs k >= 1 and a finite mean >= 0");
  case DistKind::Gamma:
    return unless(has_shape_and_scale, "gamma needs a finite shape > 0 and a finite scale >= 0");
  case DistKind::Weibull:
    return unless(has_shape_and_scale, "weibull needs a finite shape > 0 and a finite scale >= 0");
  case DistKind::Lognormal:
    return unless(is_size(a) && a > 0 && is_size(b) && is_size((b / a) * (b / a)),
                  "lognormal needs a finite mean > 0 and a finite sd >= 0");
  case DistKind::UniformInt:
    return unless(int_of(d.a) <= int_of(d.b), "uniform_int needs lo <= hi");
  case DistKind::Bernoulli:
    return unless(real_of(d.a) >= 0 && real_of(d.a) <= 1, "bernoulli needs a probability from 0 to 1");
  case DistKind::Poisson:
    return unless(real_of(d.a) >= 0 && real_of(d.a) <= largest_poisson_mean, "poisson needs a mean from 0 to 1e18");
  case DistKind::Constant:
  case DistKind::Discrete:
    break;
  }
  return nullptr;
}

const char* weights_problem(std::span<const double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (!std::ranges::all_of(weights, is_size) || !std::isfinite(total))
    return "discrete needs finite weights >= 0";
  return unless(total > 0, "discrete needs at least one weight > 0");
}

std::string discrete_bytes(std::span<const double> weights) {
  const Distribution head{.kind = DistKind::Discrete, .result = TypeKind::Int, .a = weights.size()};
  std::vector<double> sums(weights.size());
  std::partial_sum(weights.begin(), weights.end(), sums.begin());
  std::string bytes(reinterpret_cast<const char*>(&head), sizeof head);
  bytes.append(reinterpret_cast<const char*>(weights.data()), weights.size_bytes());
  bytes.append(reinterpret_cast<const char*>(sums.data()), weights.size_bytes());
  return bytes;
}

std::span<const double> discrete_weights(const Distribution& distribution) {
  return {reinterpret_cast<const double*>(&distribution + 1), distribution.a};
}

Drawn sample(const Distribution& distribution, Stream& stream) {
  const Distribution& d = distribution;
  const double a = amount_of(d, d.a), b = amount_of(d, d.b);
  switch (d.kind) {
  case DistKind::Exponential: {
    const Drawn drawn = drawn_amount(d, a * standard_exponential(stream));
    return {drawn.word, drawn.past_last_tick && std::isfinite(a)};
  }
  case DistKind::Uniform:
    return drawn_between(d, draw_uniform(stream, a, b), d.a, d.b);
  case DistKind::Normal:
    return drawn_amount(d, a + (b * standard_normal(stream)));
  case DistKind::Triangular:
    return drawn_between(d, draw_triangular(stream, a, b, amount_of(d, d.c)), d.a, d.c);
  case DistKind::Erlang: {
    const auto stages = static_cast<double>(int_of(d.a));
    return drawn_amount(d, b / stages * standard_gamma(stream, stages));
  }
  case DistKind::Gamma:
    return drawn_amount(d, b * standard_gamma(stream, real_of(d.a)));
  case DistKind::Weibull: {
    const double unscaled = std::pow(standard_exponential(stream), 1 / real_of(d.a));
    return drawn_amount(d, b == 0 ? 0 : b * unscaled);
  }
  case DistKind::Lognormal:
    return drawn_amount(d, draw_lognormal(stream, a, b));
  case DistKind::UniformInt:
    return {static_cast<std::uint64_t>(uniform_int(stream, int_of(d.a), int_of(d.b))), false};
  case DistKind::Bernoulli:
    return {unit_uniform(stream) < real_of(d.a) ? 1U : 0U, false};
  case DistKind::Poisson:
    return {static_cast<std::uint64_t>(poisson(stream, real_of(d.a))), false};
  case DistKind::Discrete:
    return {draw_index(stream, d), false};
  case DistKind::Constant:
    break;
  }
  return {d.a, false};
}

} // namespace devs
