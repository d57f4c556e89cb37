#pragma once

#include "equations/system.h"

namespace devs {

/// The worst of some errors, in units of what the tolerance allows. It is infinite for one that is not a number.
struct Excess {
  double ratio = 0;
  std::size_t unknown = 0;
};

/// The right sides of the equations, held to the branches that they take now.
class Rates {
public:
  /// Throws a Violation if they fail now, or if a value or a rate is not finite.
  explicit Rates(System& system);

  const Reals& present() const { return present_; }
  double absolute_tolerance() const { return absolute_; }
  double seconds(Time ticks) const { return static_cast<double>(ticks) / ticks_per_second_; }

  /// For a moment at this fraction of a step from now.
  void evaluate(Time length, double fraction, const double* values, double* out);
  /// For the values and the time that the system has been given.
  void replay(double* out);
  /// The same, but with the branches that are then really taken.
  void run_freely(double* out);
  /// Their change per second while the values stay as they are now, for a step of this length.
  void time_derivative(Time length, double* out);

  /// For the errors of a step that leads to `values`.
  Excess excess(const double* errors, const double* values) const;

  System& system;
  Branches branches;

private:
  void run(double* out);

  Reals present_, spare_;
  double ticks_per_second_, relative_ = 0, absolute_ = 0;
};

} // namespace devs
