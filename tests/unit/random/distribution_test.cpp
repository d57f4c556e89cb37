#include "devs/arithmetic.h"
#include "random/distribution.h"
#include "random/samplers.h"

#include <algorithm>
#include <bit>
#include <catch2/catch.hpp>
#include <cmath>
#include <functional>
#include <numbers>

namespace devs {
namespace {

using enum DistKind;
using Function = std::function<double(double)>;

constexpr int sample_count = 40'000;

std::uint64_t bits(double x) { return std::bit_cast<std::uint64_t>(x); }

Distribution of_reals(DistKind kind, double a, double b = 0, double c = 0) {
  return {.kind = kind, .result = TypeKind::Real, .a = bits(a), .b = bits(b), .c = bits(c)};
}

Distribution of_words(DistKind kind, TypeKind result, std::int64_t a, std::int64_t b = 0) {
  return {.kind = kind, .result = result, .a = static_cast<std::uint64_t>(a), .b = static_cast<std::uint64_t>(b)};
}

Distribution poisson_of(double mean) { return {.kind = Poisson, .a = bits(mean)}; }
Distribution erlang_3() { return {.kind = Erlang, .result = TypeKind::Real, .a = 3, .b = bits(6)}; }

double draw(const Distribution& distribution, Stream& stream) {
  const std::uint64_t word = sample(distribution, stream).word;
  return distribution.result == TypeKind::Real ? std::bit_cast<double>(word)
                                               : static_cast<double>(static_cast<std::int64_t>(word));
}

/// Kolmogorov and Smirnov's statistic, which a true `cdf` keeps below 1.95 for all but one seed in a thousand.
double misfit(const Distribution& distribution, const Function& cdf) {
  Stream stream{derive_key(1, static_cast<std::uint64_t>(distribution.kind))};
  std::vector<double> values(sample_count);
  std::ranges::generate(values, [&] { return draw(distribution, stream); });
  std::ranges::sort(values);
  double worst = 0;
  for (int i = 0; i < sample_count; ++i)
    if (i + 1 == sample_count || values[i] != values[i + 1])
      worst = std::max(worst, std::abs(cdf(values[i]) - ((i + 1.0) / sample_count)));
  return worst * std::sqrt(sample_count);
}

double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

double poisson_cdf(double k, double mean) {
  double term = std::exp(-mean), sum = term;
  for (int i = 1; i <= k; ++i)
    sum += term *= mean / i;
  return sum;
}

TEST_CASE("streams give SplitMix64's numbers, and keys never change") {
  Stream stream{1234567};
  CHECK(stream.next() == 6457827717110365317U);
  CHECK(stream.next() == 3203168211198807973U);
  CHECK(derive_key(1, 2) == 834844254806117752U);
  CHECK(derive_key(2, 1) == 1562650993378815500U);
}

TEST_CASE("what a key draws never changes") {
  const auto [distribution, sum] = GENERATE(table<Distribution, double>({
      {of_reals(Exponential, 2), 2015.3587804116219},
      {of_reals(Uniform, 1, 4), 2469.3240468562267},
      {of_reals(Normal, 1, 2), 907.83796393195587},
      {of_reals(Triangular, 0, 1, 4), 1641.8282423530734},
      {erlang_3(), 6000.8995594781909},
      {of_reals(Gamma, 0.5, 2), 943.99530920410075},
      {of_reals(Weibull, 2, 3), 2656.6112431245178},
      {of_reals(Lognormal, 2, 1), 1969.1778193622604},
      {of_words(UniformInt, TypeKind::Int, -2, 7), 2397},
      {{.kind = Bernoulli, .result = TypeKind::Bool, .a = bits(0.3)}, 319},
      {poisson_of(3), 2982},
      {poisson_of(40), 39913},
      {of_words(Exponential, TypeKind::Time, 1000), 1007682},
  }));
  Stream stream{42};
  double drawn = 0;
  for (int i = 0; i < 1000; ++i)
    drawn += draw(distribution, stream);
  CHECK(drawn == Approx(sum).epsilon(1e-13));
}

TEST_CASE("every distribution fits its law") {
  const double log_variance = std::log(1.25);
  const std::vector<std::pair<Distribution, Function>> laws{
      {of_reals(Exponential, 2), [](double x) { return 1 - std::exp(-x / 2); }},
      {of_reals(Uniform, 1, 4), [](double x) { return (x - 1) / 3; }},
      {of_reals(Normal, 1, 2), [](double x) { return normal_cdf((x - 1) / 2); }},
      {of_reals(Triangular, 0, 1, 4), [](double x) { return x < 1 ? x * x / 4 : 1 - ((4 - x) * (4 - x) / 12); }},
      {erlang_3(), [](double x) { return 1 - poisson_cdf(2, x / 2); }},
      {of_reals(Gamma, 0.5, 2), [](double x) { return std::erf(std::sqrt(x / 2)); }},
      {of_reals(Gamma, 2, 3), [](double x) { return 1 - poisson_cdf(1, x / 3); }},
      {of_reals(Weibull, 2, 3), [](double x) { return 1 - std::exp(-x * x / 9); }},
      {of_reals(Lognormal, 2, 1),
       [&](double x) { return normal_cdf((std::log(x / 2) + (log_variance / 2)) / std::sqrt(log_variance)); }},
      {of_words(UniformInt, TypeKind::Int, -2, 7), [](double k) { return (k + 3) / 10; }},
      {of_words(UniformInt, TypeKind::Int, INT64_MIN, INT64_MAX / 2),
       [](double k) { return ((k / 0x1p63) + 1) / 1.5; }},
      {{.kind = Bernoulli, .result = TypeKind::Bool, .a = bits(0.3)}, [](double k) { return k == 0 ? 0.7 : 1; }},
      {poisson_of(3), [](double k) { return poisson_cdf(k, 3); }},
      {poisson_of(10), [](double k) { return poisson_cdf(k, 10); }},
      {poisson_of(200), [](double k) { return poisson_cdf(k, 200); }},
      {poisson_of(1e14), [](double k) { return normal_cdf((k - 1e14) / 1e7); }},
      {of_words(Uniform, TypeKind::Time, 0, 4), [](double t) { return std::min((t + 0.5) / 4, 1.0); }},
  };
  for (const auto& law : laws) {
    CAPTURE(&law - laws.data());
    REQUIRE(parameter_problem(law.first) == nullptr);
    CHECK(misfit(law.first, law.second) < 1.95);
  }
  CHECK(misfit(of_reals(Exponential, 2.1), laws[0].second) > 1.95);
}

TEST_CASE("discrete follows its weights, and never gives an index that has none") {
  const std::string bytes = discrete_bytes(std::vector<double>{0, 1, 0, 3, 0});
  const Function cdf = [](double k) { return k == 1 ? 0.25 : k == 3 ? 1 : -1; };
  CHECK(misfit(*reinterpret_cast<const Distribution*>(bytes.data()), cdf) < 1.95);
}

TEST_CASE("the ziggurat's boxes have one area, and its tail the right weight") {
  const Ziggurat& boxes = exponential_ziggurat;
  for (unsigned i = 1; i < Ziggurat::layers; ++i) {
    CHECK(boxes.height[i] == Approx(std::exp(-boxes.width[i])).epsilon(1e-13));
    CHECK(boxes.width[i] * (boxes.height[i + 1] - boxes.height[i]) ==
          Approx(boxes.width[0] * boxes.height[1]).epsilon(1e-9));
  }
  Stream stream{7};
  int far_out = 0;
  for (int i = 0; i < 3'000'000; ++i)
    far_out += standard_exponential(stream) > 8 ? 1 : 0;
  CHECK(far_out == Approx(3e6 * std::exp(-8)).margin(100));
}

TEST_CASE("a drawn time past the last tick is inf") {
  Stream stream{1};
  const Drawn never = sample(of_words(Exponential, TypeKind::Time, infinity), stream);
  CHECK((never.word == infinity && !never.past_last_tick));
  const Drawn late = sample({.kind = Gamma, .result = TypeKind::Time, .a = bits(1e6), .b = infinity / 2}, stream);
  CHECK((late.word == infinity && late.past_last_tick));
  CHECK(sample(of_words(Uniform, TypeKind::Time, infinity - 1, infinity - 1), stream).word == infinity - 1);
}

TEST_CASE("bad parameters are named") {
  for (const Distribution& bad :
       {of_reals(Exponential, -1), of_reals(Exponential, NAN), of_reals(Uniform, 2, 1), of_reals(Normal, 0, -1),
        of_reals(Triangular, 0, 5, 4), of_words(Erlang, TypeKind::Time, 0, 1), of_reals(Gamma, 0, 1),
        of_reals(Weibull, 1, INFINITY), of_reals(Lognormal, 0, 1), of_words(UniformInt, TypeKind::Int, 1, 0),
        of_reals(Bernoulli, 1.5), poisson_of(-1), of_words(Uniform, TypeKind::Time, 0, infinity)})
    CHECK(parameter_problem(bad) != nullptr);
  for (const std::vector<double>& bad : {std::vector<double>{}, {0, 0}, {2, -1}, {1e308, 1e308}})
    CHECK(weights_problem(bad) != nullptr);
}

} // namespace
} // namespace devs
