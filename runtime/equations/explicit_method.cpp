#include "equations/explicit_method.h"

#include <algorithm>
#include <cmath>

namespace devs {
namespace {

struct DormandPrince {
  static constexpr std::size_t stages = 7;
  using Row = std::array<double, stages>;

  static constexpr Row times{0, 1.0 / 5, 3.0 / 10, 4.0 / 5, 8.0 / 9, 1, 1};
  /// The last row gives the result.
  static constexpr std::array<Row, stages> inputs{{
      {},
      {1.0 / 5},
      {3.0 / 40, 9.0 / 40},
      {44.0 / 45, -56.0 / 15, 32.0 / 9},
      {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
      {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
      {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
  }};
  static constexpr Row error{71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40};
  /// What the curve adds, times s² (1 − s)², to the cubic that has the values and rates of both ends.
  static constexpr Row bulge{-12715105075.0 / 11282082432,  0,
                             87487479700.0 / 32700410799,   -10690763975.0 / 1880347072,
                             701980252875.0 / 199316789632, -1453857185.0 / 822651844,
                             69997945.0 / 29380423};
};

} // namespace

Trial try_explicit_step(Rates& rates, Time length, double* curve) {
  using Method = DormandPrince;
  const std::size_t size = rates.system.size();
  const double step = rates.seconds(length);
  const double* start = rates.system.present().data();
  Reals work = rates.system.zeros(Method::stages + 2);
  double *slopes = work.data(), *values = slopes + (Method::stages * size), *errors = values + size;
  std::ranges::copy(rates.present(), slopes);
  for_later_stages<Method::stages>([&](auto stage) {
    for (std::size_t i = 0; i < size; ++i)
      values[i] = start[i] + (step * weighted<stage>(Method::inputs[stage], slopes + i, size));
    rates.evaluate(length, Method::times[stage], values, slopes + (stage * size));
  });

  // The last two stages have the same time, so their difference shows how strongly the rates answer the values.
  double slope_change = 0, value_change = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const double* slope = slopes + i;
    const double rise = step * weighted<6>(Method::inputs[6], slope, size);
    const double first = (step * slope[0]) - rise, last = rise - (step * slope[6 * size]);
    const double bulge = step * weighted<Method::stages>(Method::bulge, slope, size);
    write_terms(curve + (i * curve_terms), start[i], rise, first, last - first + bulge, -bulge);
    errors[i] = (step * weighted<Method::stages>(Method::error, slope, size)) + (0 * bulge); // which may overflow alone
    slope_change = std::max(slope_change, std::abs(slope[6 * size] - slope[5 * size]));
    value_change = std::max(value_change, std::abs(rise - (step * weighted<5>(Method::inputs[5], slope, size))));
  }
  Trial trial{rates.excess(errors, values), value_change > 0 ? step * slope_change / value_change : 0};
  if (trial.error.ratio > 0) {
    const double first = slopes[trial.error.unknown], last = slopes[(6 * size) + trial.error.unknown];
    trial.activity = std::abs(last - first) / std::max(std::abs(first), std::abs(last));
  }
  return trial;
}

} // namespace devs
