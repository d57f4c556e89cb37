#include "devs/arithmetic.h"
#include "random/distribution_table.h"
#include "random/samplers.h"

#include <algorithm>
#include <bit>
#include <catch2/catch.hpp>
#include <cmath>
#include <functional>
#include <numbers>

namespace devs {
namespace {

using Function = std::function<double(double)>;

constexpr int sample_count = 40'000;

std::uint64_t bits(double x) { return std::bit_cast<std::uint64_t>(x); }

DistKind kind_of(std::string_view name, std::size_t arguments = 0) {
  return find_distribution(name, arguments).value();
}

Distribution of_reals(std::string_view name, double a, double b = 0, double c = 0) {
  return {.kind = kind_of(name), .result = TypeKind::Real, .a = bits(a), .b = bits(b), .c = bits(c)};
}

Distribution of_words(std::string_view name, TypeKind result, std::int64_t a, std::int64_t b = 0) {
  return {
      .kind = kind_of(name), .result = result, .a = static_cast<std::uint64_t>(a), .b = static_cast<std::uint64_t>(b)};
}

Distribution poisson_of(double mean) { return {.kind = kind_of("poisson"), .a = bits(mean)}; }
Distribution erlang_3() { return {.kind = kind_of("erlang"), .result = TypeKind::Real, .a = 3, .b = bits(6)}; }

Distribution binomial_of(std::int64_t n, double p) {
  return {.kind = kind_of("binomial"), .a = static_cast<std::uint64_t>(n), .b = bits(p)};
}
Distribution geometric_of(double p) { return {.kind = kind_of("geometric"), .a = bits(p)}; }

Distribution completed(Distribution distribution) {
  REQUIRE(complete(distribution) == nullptr);
  return distribution;
}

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

Function binomial_cdf(int n, double p) {
  std::vector<double> sums;
  double sum = 0;
  for (int k = 0; k <= n; ++k)
    sums.push_back(sum += std::exp(std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1) +
                                   (k * std::log(p)) + ((n - k) * std::log1p(-p))));
  return [sums](double k) { return sums.at(static_cast<std::size_t>(k)); };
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
      {of_reals("exponential", 2), 2015.3587804116219},
      {of_reals("uniform", 1, 4), 2469.3240468562267},
      {of_reals("normal", 1, 2), 907.83796393195587},
      {of_reals("triangular", 0, 1, 4), 1641.8282423530734},
      {erlang_3(), 6000.8995594781909},
      {of_reals("gamma", 0.5, 2), 943.99530920410075},
      {of_reals("weibull", 2, 3), 2656.6112431245178},
      {of_reals("lognormal", 2, 1), 1969.1778193622604},
      {of_words("uniform_int", TypeKind::Int, -2, 7), 2397},
      {{.kind = kind_of("bernoulli"), .result = TypeKind::Bool, .a = bits(0.3)}, 319},
      {poisson_of(3), 2982},
      {poisson_of(40), 39913},
      {of_words("exponential", TypeKind::Time, 1000), 1007682},
  }));
  const Distribution ready = completed(distribution);
  Stream stream{42};
  double drawn = 0;
  for (int i = 0; i < 1000; ++i)
    drawn += draw(ready, stream);
  CHECK(drawn == Approx(sum).epsilon(1e-13));
}

TEST_CASE("every distribution fits its law") {
  const double log_variance = std::log(1.25);
  const std::vector<std::pair<Distribution, Function>> laws{
      {of_reals("exponential", 2), [](double x) { return 1 - std::exp(-x / 2); }},
      {of_reals("uniform", 1, 4), [](double x) { return (x - 1) / 3; }},
      {of_reals("normal", 1, 2), [](double x) { return normal_cdf((x - 1) / 2); }},
      {of_reals("triangular", 0, 1, 4), [](double x) { return x < 1 ? x * x / 4 : 1 - ((4 - x) * (4 - x) / 12); }},
      {erlang_3(), [](double x) { return 1 - poisson_cdf(2, x / 2); }},
      {of_reals("gamma", 0.5, 2), [](double x) { return std::erf(std::sqrt(x / 2)); }},
      {of_reals("gamma", 2, 3), [](double x) { return 1 - poisson_cdf(1, x / 3); }},
      {of_reals("weibull", 2, 3), [](double x) { return 1 - std::exp(-x * x / 9); }},
      {of_reals("lognormal", 2, 1),
       [&](double x) { return normal_cdf((std::log(x / 2) + (log_variance / 2)) / std::sqrt(log_variance)); }},
      {of_words("uniform_int", TypeKind::Int, -2, 7), [](double k) { return (k + 3) / 10; }},
      {of_words("uniform_int", TypeKind::Int, INT64_MIN, INT64_MAX / 2),
       [](double k) { return ((k / 0x1p63) + 1) / 1.5; }},
      {{.kind = kind_of("bernoulli"), .result = TypeKind::Bool, .a = bits(0.3)},
       [](double k) { return k == 0 ? 0.7 : 1; }},
      {poisson_of(3), [](double k) { return poisson_cdf(k, 3); }},
      {poisson_of(10), [](double k) { return poisson_cdf(k, 10); }},
      {poisson_of(200), [](double k) { return poisson_cdf(k, 200); }},
      {poisson_of(1e14), [](double k) { return normal_cdf((k - 1e14) / 1e7); }},
      {of_reals("beta", 2, 3), [](double x) { return x * x * (6 - (8 * x) + (3 * x * x)); }},
      {of_reals("beta", 0.5, 0.5), [](double x) { return 2 * std::asin(std::sqrt(x)) / std::numbers::pi; }},
      {of_reals("beta", 0.05, 1), [](double x) { return std::pow(x, 0.05); }},
      {of_reals("beta", 1e-310, 3e-310), [](double x) { return x == 0 ? 0.75 : 1; }},
      {binomial_of(1, 0.3), binomial_cdf(1, 0.3)},
      {binomial_of(19, 0.5), binomial_cdf(19, 0.5)},
      {binomial_of(20, 0.5), binomial_cdf(20, 0.5)},
      {binomial_of(100, 0.87), binomial_cdf(100, 0.87)},
      {binomial_of(50'000, 0.3), binomial_cdf(50'000, 0.3)},
      {binomial_of(1'000'000'000'000'000'000, 3e-18), [](double k) { return poisson_cdf(k, 3); }},
      {binomial_of(1'000'000'000'000'000'000, 2e-17), [](double k) { return poisson_cdf(k, 20); }},
      {binomial_of(INT64_MAX, 0.5), [](double k) { return normal_cdf((k - 0x1p62) / std::sqrt(0x1p61)); }},
      {geometric_of(0.2), [](double k) { return 1 - std::pow(0.8, k + 1); }},
      {geometric_of(1e-17), [](double k) { return 1 - std::exp(-k * 1e-17); }},
      {of_reals("pareto", 3, 2), [](double x) { return 1 - std::pow(2 / x, 3); }},
      {of_words("uniform", TypeKind::Time, 0, 4), [](double t) { return std::min((t + 0.5) / 4, 1.0); }},
  };
  for (const auto& law : laws) {
    CAPTURE(&law - laws.data());
    CHECK(misfit(completed(law.first), law.second) < 1.95);
  }
  CHECK(misfit(of_reals("exponential", 2.1), laws[0].second) > 1.95);
}

TEST_CASE("discrete follows its weights, and never gives an index that has none") {
  const std::string bytes =
      make_from_lists(kind_of("discrete"), TypeKind::Int, {}, std::vector<double>{0, 1, 0, 3, 0}).bytes;
  const Function cdf = [](double k) { return k == 1 ? 0.25 : k == 3 ? 1 : -1; };
  CHECK(misfit(distribution_in(bytes), cdf) < 1.95);
}

TEST_CASE("empirical gives its samples alike, or by weight") {
  const std::vector<std::uint64_t> samples{7, 2, 7, 9};
  const std::string alike = make_from_lists(kind_of("empirical"), TypeKind::Int, samples, {}).bytes;
  CHECK(misfit(distribution_in(alike), [](double k) { return k == 2 ? 0.25 : k == 7 ? 0.75 : 1; }) < 1.95);
  const std::string weighted =
      make_from_lists(kind_of("empirical", 2), TypeKind::Int, samples, std::vector<double>{1, 6, 3, 0}).bytes;
  CHECK(misfit(distribution_in(weighted), [](double k) { return k == 2 ? 0.6 : k == 7 ? 1 : -1; }) < 1.95);
}

TEST_CASE("a binomial has its mean and variance, and its last digit however large it is") {
  const auto [n, p] = GENERATE(table<std::int64_t, double>({{25, 0.4}, {1000, 0.011}, {1000, 0.6}, {INT64_MAX, 0.25}}));
  constexpr int count = 400'000;
  const double mean = static_cast<double>(n) * p, deviation = std::sqrt(mean * (1 - p));
  Stream stream{3};
  double sum = 0, squares = 0, odd = 0;
  for (int i = 0; i < count; ++i) {
    const std::int64_t k = binomial(stream, n, p);
    const double z = (static_cast<double>(k) - mean) / deviation;
    sum += z;
    squares += z * z;
    odd += static_cast<double>(k % 2);
  }
  CHECK(sum / count == Approx(0).margin(0.006));
  CHECK(squares / count == Approx(1).margin(0.008));
  CHECK(odd / count == Approx(0.5).margin(0.003));
}

TEST_CASE("a count too large for an int is an overflow") {
  Stream stream{1};
  CHECK(sample(completed(geometric_of(1e-300)), stream).trouble == Trouble::IntOverflow);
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
  const Drawn never = sample(of_words("exponential", TypeKind::Time, infinity), stream);
  CHECK((never.word == infinity && never.trouble == Trouble::None));
  const Drawn late =
      sample({.kind = kind_of("gamma"), .result = TypeKind::Time, .a = bits(1e6), .b = infinity / 2}, stream);
  CHECK((late.word == infinity && late.trouble == Trouble::PastLastTick));
  CHECK(sample(of_words("uniform", TypeKind::Time, infinity - 1, infinity - 1), stream).word == infinity - 1);
}

TEST_CASE("bad parameters are named") {
  for (Distribution bad : {of_reals("exponential", -1),
                           of_reals("exponential", NAN),
                           of_reals("uniform", 2, 1),
                           of_reals("normal", 0, -1),
                           of_reals("triangular", 0, 5, 4),
                           of_words("erlang", TypeKind::Time, 0, 1),
                           of_reals("gamma", 0, 1),
                           of_reals("weibull", 1, INFINITY),
                           of_reals("lognormal", 0, 1),
                           of_words("uniform_int", TypeKind::Int, 1, 0),
                           of_reals("bernoulli", 1.5),
                           poisson_of(-1),
                           of_reals("beta", 0, 1),
                           of_reals("beta", 1, INFINITY),
                           binomial_of(-1, 0.5),
                           binomial_of(1, NAN),
                           geometric_of(0),
                           geometric_of(1.5),
                           of_reals("pareto", 0, 1),
                           of_reals("pareto", 1, 0),
                           of_words("uniform", TypeKind::Time, 0, infinity)})
    CHECK(complete(bad) != nullptr);
  for (const std::vector<double>& bad : {std::vector<double>{}, {0, 0}, {2, -1}, {1e308, 1e308}})
    CHECK(make_from_lists(kind_of("discrete"), TypeKind::Int, {}, bad).problem != nullptr);
  CHECK(make_from_lists(kind_of("empirical"), TypeKind::Int, {}, {}).problem != nullptr);
  CHECK(make_from_lists(kind_of("empirical", 2), TypeKind::Int, std::vector<std::uint64_t>{1, 2}, std::vector{1.0})
            .problem != nullptr);
}

} // namespace
} // namespace devs
