#include "equations/stepper.h"

#include "equations/explicit_method.h"
#include "equations/stiff_method.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace devs {
namespace {

constexpr double most_growth = 10, most_shrinking = 0.1, safety = 0.85;
constexpr std::int64_t stiff_steps_to_change = 6, steps_before_another_try = 1000;

/// Within a few percent, and the same on every machine: the bits of a real are nearly its logarithm.
double inverse_fifth_root(double value) {
  constexpr auto one = std::bit_cast<std::int64_t>(1.0);
  return std::bit_cast<double>(one - ((std::bit_cast<std::int64_t>(value) - one) / 5));
}

/// Whether a mode that has died away has kept an explicit step short: by its stability, or with a tight tolerance by
/// the error that it adds to an unknown which itself changes far more slowly.
bool is_held_back(const Trial& trial) {
  return trial.stiffness > 1.5 || (trial.stiffness > 0.1 && trial.stiffness > 100 * trial.activity);
}

/// The length at which the error would be just within the tolerance.
Time fitting_length(Time length, Excess error, double most_factor) {
  const double factor = std::clamp(safety * inverse_fifth_root(error.ratio), most_shrinking, most_factor);
  constexpr double longest = 0x1p62;
  const auto fitting = static_cast<Time>(std::clamp(factor * static_cast<double>(length), 1.0, longest));
  return factor > 1 && fitting == length ? length + 1 : fitting;
}

class Stepper {
public:
  explicit Stepper(Rates& rates)
      : rates_(rates), system_(rates.system), solution_(system_.solution),
        curve_(blank_reals(system_.pool, solution_.curve, system_.size() * curve_terms)) {}

  std::optional<std::size_t> step() {
    if (!system_.info.reads_now && std::ranges::all_of(rates_.present(), [](double rate) { return rate == 0; })) {
      go_straight(infinity - system_.now);
      return std::nullopt;
    }
    const Time length = first_length();
    const Excess error = shrink_until_accepted(length);
    if (error.ratio <= 1)
      return std::nullopt;
    solution_.is_stiff = !solution_.is_stiff;
    if (shrink_until_accepted(length).ratio <= 1)
      return std::nullopt;
    if (std::isfinite(error.ratio))
      system_.fail(error.unknown, "",
                   " changes too fast to follow: the solver's step has shrunk below a tick (if it does not grow "
                   "without bound, use a finer `resolution` or a looser `tolerance`)");
    solution_.is_stiff = false;
    solution_.next_length = 1;
    go_straight(1);
    return error.unknown;
  }

private:
  /// A step that was cut short proves little about a longer one.
  Time first_length() const {
    constexpr std::int64_t first_steps_per_second = 1'000'000;
    Time length = solution_.next_length;
    if (length == 0)
      length = std::max<Time>(system_.context.program->ticks_per_second / first_steps_per_second, 1);
    const Time used = system_.now - solution_.start;
    if (used < length / static_cast<Time>(most_growth) && solution_.length != 0)
      length = std::min(length, std::max(solution_.length, used * static_cast<Time>(most_growth)));
    return std::min(length, last_step_end - system_.now);
  }

  void keep(Time length) {
    solution_.start = system_.now;
    solution_.length = length;
    solution_.end = system_.now + length;
    solution_.is_disturbed = false;
  }

  void go_straight(Time length) {
    for (std::size_t i = 0; i < system_.size(); ++i)
      write_terms(curve_ + (i * curve_terms), system_.present()[i], rates_.seconds(length) * rates_.present()[i], 0, 0,
                  0);
    keep(length);
  }

  /// Gives the error of the last step that it has tried.
  Excess shrink_until_accepted(Time length) {
    if (solution_.is_stiff && !matrix_)
      find_matrix();
    for (double most_factor = most_growth;; most_factor = 1) {
      Trial trial{{std::numeric_limits<double>::infinity()}};
      system_.survives([&] {
        trial = solution_.is_stiff ? try_stiff_step(rates_, *matrix_, length, curve_)
                                   : try_explicit_step(rates_, length, curve_);
      });
      const Time next = fitting_length(length, trial.error, most_factor);
      if (trial.error.ratio <= 1) {
        keep(length);
        solution_.next_length = next;
        choose_method(trial);
      }
      if (trial.error.ratio <= 1 || length == 1)
        return trial.error;
      length = std::min(next, length - 1);
    }
  }

  void find_matrix() {
    try {
      Linker::Entries jacobian(system_.pool);
      system_.survives([&] { jacobian = Linker::jacobian(system_); });
      matrix_.emplace(system_.pool, system_.size(), jacobian);
    } catch (const Linker::TooDense&) {
      solution_.is_stiff = false;
      solution_.stiff_steps = -steps_before_another_try;
    }
  }

  void choose_method(const Trial& trial) {
    if (solution_.is_stiff) { // until the next step would be easy for the explicit method
      solution_.is_stiff =
          !(trial.stiffness * static_cast<double>(solution_.next_length) < static_cast<double>(solution_.length));
    } else if (!is_held_back(trial)) {
      solution_.stiff_steps -= solution_.stiff_steps > 0 ? 1 : 0;
    } else if (solution_.stiff_steps < 2 * (stiff_steps_to_change - 1)) {
      solution_.stiff_steps += 2;
    } else {
      solution_.is_stiff = true;
      solution_.stiff_steps = 0;
    }
  }

  Rates& rates_;
  System& system_;
  Solution& solution_;
  double* curve_;
  std::optional<SparseLu> matrix_;
};

} // namespace

std::optional<std::size_t> take_step(Rates& rates) { return Stepper(rates).step(); }

} // namespace devs
