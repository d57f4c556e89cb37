#pragma once

// What the two methods share. Each tries a step from now, and writes its curve.

#include "equations/rates.h"

#include <array>
#include <utility>

namespace devs {

struct Trial {
  Excess error;
  /// The length of the step times the fastest rate of decay, roughly. An explicit step is unstable above 3.3.
  double stiffness = 0;
  /// Of an explicit step: by what share the rate of the unknown with the worst error has changed.
  double activity = 1;
};

/// The sum over the first `Count` stages, which lie one after another, of a weight times the entry of one unknown.
template <std::size_t Count, std::size_t Stages>
[[gnu::always_inline]] inline double weighted(const std::array<double, Stages>& weights, const double* entry,
                                              std::size_t unknowns) {
  return [&]<std::size_t... Stage>(std::index_sequence<Stage...>) {
    return (... + (weights[Stage] * entry[Stage * unknowns]));
  }(std::make_index_sequence<Count>());
}

/// Calls `take` with each number from 1 to below `Stages`, as a constant.
template <std::size_t Stages, class Take>
[[gnu::always_inline]] inline void for_later_stages(const Take& take) {
  [&]<std::size_t... Stage>(std::index_sequence<Stage...>) {
    (take(std::integral_constant<std::size_t, Stage + 1>()), ...);
  }(std::make_index_sequence<Stages - 1>());
}

/// Writes the coefficients of start + s · rise + s (1 − s) (a + b s + c s²).
inline void write_terms(double* terms, double start, double rise, double a, double b, double c) {
  terms[0] = start;
  terms[1] = rise + a;
  terms[2] = b - a;
  terms[3] = c - b;
  terms[4] = -c;
}

} // namespace devs
