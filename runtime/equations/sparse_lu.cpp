#include "equations/sparse_lu.h"

#include <algorithm>

namespace devs {
namespace {

/// What fades along a chain of unknowns would end as subnormal numbers, which are very slow.
double flushed(double value) { return std::abs(value) < 1e-290 ? 0 : value; }

} // namespace

SparseLu::SparseLu(Pool& pool, std::uint32_t size, const Linker::Entries& jacobian)
    : size_(size), order_(pool, size, jacobian), negated_(size + (2 * order_.later.size()), 0.0, pool), factors_(pool),
      work_(size, 0.0, pool) {
  const auto [diagonal, upper, lower] = parts_of(negated_);
  const std::uint32_t* later = order_.later.data();
  for (const Linker::Entry& entry : jacobian) {
    const std::uint32_t row = order_.turn_of[entry.row], column = order_.turn_of[entry.column];
    const auto [first, second] = std::minmax(row, column);
    const auto place = std::lower_bound(later + order_.starts[first], later + order_.starts[first + 1], second) - later;
    (row == column ? diagonal[row] : row < column ? upper[place] : lower[place]) -= entry.value;
    spectral_bound_ = std::max(spectral_bound_, work_[row] += std::abs(entry.value));
  }
}

SparseLu::Parts SparseLu::parts_of(Reals& matrix) const {
  return {matrix.data(), matrix.data() + size_, matrix.data() + size_ + order_.later.size()};
}

void SparseLu::factor(double shift) {
  factors_ = negated_;
  const auto [diagonal, upper, lower] = parts_of(factors_);
  const std::uint32_t *starts = order_.starts.data(), *later = order_.later.data();
  for (std::uint32_t turn = 0; turn < size_; ++turn) {
    const double inverse = diagonal[turn] = 1 / (diagonal[turn] + shift);
    const std::uint32_t end = starts[turn + 1];
    for (std::uint32_t i = starts[turn]; i < end; ++i)
      lower[i] = flushed(lower[i] * inverse);
    for (std::uint32_t i = starts[turn]; i < end; ++i) {
      diagonal[later[i]] -= lower[i] * upper[i];
      std::uint32_t place = starts[later[i]];
      for (std::uint32_t j = i + 1; j < end; ++j) {
        while (later[place] != later[j])
          ++place;
        upper[place] -= lower[i] * upper[j];
        lower[place] -= lower[j] * upper[i];
      }
    }
  }
}

void SparseLu::solve(double* vector) {
  const auto [inverse, upper, lower] = parts_of(factors_);
  const std::uint32_t *starts = order_.starts.data(), *later = order_.later.data(), *turn_of = order_.turn_of.data();
  double* work = work_.data();
  for (std::uint32_t unknown = 0; unknown < size_; ++unknown)
    work[turn_of[unknown]] = vector[unknown];
  for (std::uint32_t turn = 0; turn < size_; ++turn) {
    const double value = flushed(work[turn]);
    for (std::uint32_t i = starts[turn]; i < starts[turn + 1]; ++i)
      work[later[i]] -= lower[i] * value;
  }
  for (std::uint32_t turn = size_; turn-- > 0;) {
    double value = work[turn];
    for (std::uint32_t i = starts[turn]; i < starts[turn + 1]; ++i)
      value -= upper[i] * work[later[i]];
    work[turn] = flushed(value * inverse[turn]);
  }
  for (std::uint32_t unknown = 0; unknown < size_; ++unknown)
    vector[unknown] = work[turn_of[unknown]];
}

} // namespace devs
