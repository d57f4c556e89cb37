#pragma once

#include "random/distribution.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace devs {

/// Every word that a distribution can give: those that are listed, or if none is, the ints or times from `low` to
/// `high`.
struct Outcomes {
  static constexpr std::uint64_t most_listed = 1'000'000;

  std::vector<std::uint64_t> listed;
  std::int64_t low = 0, high = 0;

  /// One less than their number, which cannot overflow.
  std::uint64_t last() const { return listed.empty() ? static_cast<std::uint64_t>(high) - low : listed.size() - 1; }
  std::uint64_t operator[](std::uint64_t index) const { return listed.empty() ? low + index : listed[index]; }
  bool contains(std::uint64_t word) const;
};

/// Nothing if they have no bound, are reals from an interval, are too many to list, or include a fault.
std::optional<Outcomes> outcomes_of(const Distribution& distribution);

} // namespace devs
