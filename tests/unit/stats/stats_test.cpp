#include "random/samplers.h"
#include "stats/pooled.h"

#include <algorithm>
#include <array>
#include <catch2/catch.hpp>
#include <cmath>

namespace devs {
namespace {

constexpr std::array percentages{1, 50, 90, 99};

Series tally_of(const char* name, std::initializer_list<double> values) {
  Meter meter;
  for (const double value : values)
    meter.sample(0, value);
  const Summary summary = meter.summary_at(0, false);
  return {.path = "Top", .name = name, .moments = summary.moments, .sketch = summary.sketch};
}

TEST_CASE("Student's quantile is the tables'") {
  const auto [degrees, t] = GENERATE(table<int, double>({{1, 12.7062047},
                                                         {2, 4.3026527},
                                                         {3, 3.1824463},
                                                         {9, 2.2621572},
                                                         {30, 2.0422725},
                                                         {100, 1.9839715},
                                                         {120, 1.9799304},
                                                         {1000, 1.9623391}}));
  CHECK(student_975(degrees) == Approx(t).margin(1e-7).epsilon(0));
}

TEST_CASE("quantiles are within 1%, in few buckets, whether merged or not") {
  Stream stream{3};
  std::vector<double> values(100'000);
  std::array<QuantileSketch, 2> halves;
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = std::exp(3 * standard_normal(stream)) * (i % 10 == 0 ? -1 : 1);
    halves[i % 2].add(values[i], 1);
  }
  halves[0].merge(halves[1]);
  std::ranges::sort(values);
  const std::vector<double> found = halves[0].percentiles(percentages);
  for (std::size_t i = 0; i < percentages.size(); ++i)
    CHECK(found[i] == Approx(values[(percentages[i] * 1000) - 1]).epsilon(0.008));
  CHECK(halves[0].buckets().size() <= 16384);
}

TEST_CASE("quantiles follow the weights, and are exact for small whole numbers") {
  QuantileSketch sketch;
  sketch.add(3, 40);
  sketch.add(INFINITY, 1);
  sketch.add(0, 50);
  sketch.add(201, 9);
  CHECK(sketch.percentiles(std::array{50, 51, 90, 99, 100}) == std::vector<double>{0, 3, 3, 201, INFINITY});
}

TEST_CASE("the spread of large, close values is not lost") {
  const Moments moments = tally_of("x", {1e9 + 4, 1e9 + 7, 1e9 + 13, 1e9 + 16}).moments;
  CHECK(moments.mean() == 1e9 + 10);
  CHECK(moments.sample_deviation() == Approx(std::sqrt(30.0)));
  CHECK(tally_of("x", {0.1, 0.1, 0.1}).moments.mean() == 0.1);
}

TEST_CASE("a million large, close values keep their mean and spread, also when pooled") {
  constexpr double mean = 1700000000.3, deviation = 0.001;
  Stream stream{5};
  std::array<Meter, 2> halves;
  for (int i = 0; i < 1'000'000; ++i)
    halves[i % 2].sample(0, mean + (deviation * standard_normal(stream)));
  Moments all = halves[0].summary_at(0, false).moments;
  CHECK(all.sample_deviation() == Approx(deviation).epsilon(0.005));
  all.merge(halves[1].summary_at(0, false).moments);
  CHECK(all.mean() == Approx(mean).margin(5e-6).epsilon(0));
  CHECK(all.sample_deviation() == Approx(deviation).epsilon(0.005));
}

TEST_CASE("a watch of large, close values keeps them over more ticks than a double counts") {
  Meter meter;
  constexpr Time stretch = 1'000'000'000'001;
  constexpr int stretches = 1'000'000;
  for (int i = 0; i < stretches; ++i)
    meter.change_level(i * stretch, 1e9 + (i % 2 == 0 ? 0.25 : 0.5), 1);
  const Moments moments = meter.summary_at(stretches * stretch, true).moments;
  CHECK(moments.mean() == Approx(1e9 + 0.375).margin(1e-6).epsilon(0));
  CHECK(moments.weighted_deviation() == Approx(0.125));
}

TEST_CASE("a stretch of a watch goes on through a change of weight, and a weight of 0 leaves time out") {
  Meter meter{.since = 1};
  meter.change_level(0, 4, 1);
  meter.change_level(3, 4, 3);
  meter.change_level(5, 99, 0);
  meter.change_level(50, 1, 2);
  const Summary summary = meter.summary_at(51, true);
  CHECK(summary.moments.count == 2);
  CHECK(summary.moments.mean() == ((4 * (2 + 6)) + (1 * 2)) / 10.0);
  CHECK(summary.moments.max == 4);
  CHECK(summary.sketch.percentiles(std::array{20, 21}) == std::vector<double>{1, 4});
}

TEST_CASE("replications are pooled by name, even if their networks differ") {
  Pooled pooled(1);
  pooled.add({tally_of("a", {1, 3}), tally_of("c", {})});
  pooled.add({tally_of("b", {5}), tally_of("a", {8}), tally_of("c", {7})});
  REQUIRE(pooled.entries().size() == 3);
  const Figures& a = pooled.entries()[0].whole;
  CHECK(a.means.mean() == 5);
  CHECK(a.means.half_width_95() == Approx(3 * 12.7062047));
  CHECK(a.all.moments.sample_deviation() == Approx(std::sqrt(13.0)));
  CHECK(pooled.entries()[1].whole.means.count == 1);
  CHECK(pooled.entries()[1].whole.replications == 2);
  CHECK(pooled.entries()[2].name == "b");
}

} // namespace
} // namespace devs
