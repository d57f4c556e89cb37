#pragma once

#include "equations/elimination.h"

namespace devs {

/// Solves (shift · I − J) x = b, for a sparse J. It does not pivot: a bad pivot makes a bad step, and a shorter step
/// has a larger shift.
class SparseLu {
public:
  /// Throws Linker::TooDense.
  SparseLu(Pool& pool, std::uint32_t size, const Linker::Entries& jacobian);

  void factor(double shift);
  /// Replaces b with x.
  void solve(double* vector);
  /// No eigenvalue of J is larger in magnitude.
  double spectral_bound() const { return spectral_bound_; }

private:
  /// The diagonal by turn, then the upper factor and the lower as `Elimination::later` has them.
  struct Parts {
    double *diagonal, *upper, *lower;
  };
  Parts parts_of(Reals& matrix) const;

  std::uint32_t size_;
  Elimination order_;
  Reals negated_, factors_, work_;
  double spectral_bound_ = 0;
};

} // namespace devs
