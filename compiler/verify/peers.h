#pragma once

#include "verify/machine.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace devsc::verify {

/// The atomic elements of an array, of which any two may trade states and names without changing what can follow, but
/// for the order in which they send in one step.
struct Peers {
  std::string path;                ///< of the array, below the top model
  std::uint32_t first, count;      ///< in component order
  std::vector<std::int64_t> names; ///< the parameter by which each is known, if there is one
  /// By the number of a model. The first has holes for names; the second keeps only what coupled models' invariants
  /// read.
  std::vector<Layout> named, observed;
};

/// The largest such array, if any has at least three elements. It is found from the code and the couplings alone.
std::optional<Peers> find_peers(const ir::Program& program, const devs::ProgramInfo& compiled, Arguments arguments);

} // namespace devsc::verify
