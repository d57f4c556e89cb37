#include "equations/rates.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace devs {

Rates::Rates(System& system)
    : system(system), branches(system.pool), present_(system.zeros()),
      spare_(system.zeros(system.info.reads_now ? 1 : 0)),
      ticks_per_second_(static_cast<double>(system.context.program->ticks_per_second)) {
  std::array<double, 2> tolerance{};
  system.info.tolerance(&system.context, &system.component, tolerance.data());
  constexpr double finest = 1e-14, least = 1e-280; // rounding allows no less
  relative_ = std::max(tolerance[0], finest);
  absolute_ = std::max(tolerance[1], least);

  const auto describe = [](double value) { return std::isnan(value) ? " is NaN" : " is infinite"; };
  for (std::size_t i = 0; i < system.size(); ++i)
    if (!std::isfinite(system.present()[i]))
      system.fail(i, "the continuous field ", describe(system.present()[i]));
  branches.begin_recording();
  run(present_.data());
  for (std::size_t i = 0; i < system.size(); ++i)
    if (!std::isfinite(present_[i]))
      system.fail(i, "the derivative of ", describe(present_[i]));
}

void Rates::run(double* out) {
  system.context.branches = &branches;
  system.info.rates(&system.context, &system.component, out);
}

void Rates::replay(double* out) {
  branches.begin_replay();
  run(out);
}

void Rates::run_freely(double* out) {
  branches.begin_free_run();
  run(out);
}

void Rates::evaluate(Time length, double fraction, const double* values, double* out) {
  system.put(values);
  if (!system.info.reads_now)
    return replay(out);
  const double ticks = fraction * static_cast<double>(length);
  const Time whole = fraction == 1 ? length : static_cast<Time>(ticks);
  system.context.now = system.now + whole;
  replay(out);
  // `now` is a whole tick. Where the tolerance would notice that, the rates are taken between those of two.
  const double part = ticks - static_cast<double>(whole);
  if (part == 0 || relative_ * static_cast<double>(length) > 1)
    return;
  ++system.context.now;
  replay(spare_.data());
  for (std::size_t i = 0; i < system.size(); ++i)
    out[i] += part * (spare_[i] - out[i]);
}

void Rates::time_derivative(Time length, double* out) {
  const Time shift = std::max<Time>(length / 1024, 1);
  system.put(system.present().data());
  system.context.now = system.now + shift;
  replay(out);
  system.context.now += shift;
  replay(spare_.data());
  for (std::size_t i = 0; i < system.size(); ++i)
    out[i] = ((2 * (out[i] - present_[i])) - ((spare_[i] - present_[i]) / 2)) / seconds(shift);
}

Excess Rates::excess(const double* errors, const double* values) const {
  Excess worst;
  for (std::size_t i = 0; i < system.size(); ++i) {
    const double size = std::max(std::abs(values[i]), std::abs(system.present()[i]));
    const double ratio = std::abs(errors[i]) / (absolute_ + (relative_ * size));
    if (!std::isfinite(errors[i] + size))
      return {std::numeric_limits<double>::infinity(), i};
    if (ratio > worst.ratio)
      worst = {std::min(ratio, std::numeric_limits<double>::max()), i};
  }
  return worst;
}

} // namespace devs
