#pragma once

#include "equations/jacobian.h"

#include <cstdint>

namespace devs {

/// An order in which to eliminate the unknowns of a sparse matrix, and where its factors then have entries. Those of
/// the lower factor mirror those of the upper.
struct Elimination {
  using Numbers = Scratch<std::uint32_t>;

  /// Takes first whichever unknown has the fewest neighbours. Throws Linker::TooDense.
  Elimination(Pool& pool, std::uint32_t size, const Linker::Entries& entries);

  Numbers turn_of;       ///< by unknown
  Numbers starts, later; ///< row k has entries in the turns from `later[starts[k]]` up to `starts[k + 1]`, in order
};

} // namespace devs
