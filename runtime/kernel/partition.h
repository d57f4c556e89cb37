#pragma once

#include "devs/arithmetic.h"
#include "devs/routes.h"

#include <cstdint>
#include <vector>

namespace devs {

/// Which part of a split run has each fixed component and family, and each port at which letters arrive.
struct Partition {
  /// For a vertex that any part can serve, or that lies in a member.
  static constexpr std::uint16_t anywhere = UINT16_MAX;

  std::uint16_t owner_of(Vertex vertex) const {
    const std::vector<std::uint16_t>& of_kind = owners[kind_of(vertex)];
    return number_of(vertex) < of_kind.size() ? of_kind[number_of(vertex)] : anywhere;
  }

  std::uint32_t parts = 1;
  Time window = infinity;                         ///< no letter from one part to another takes less
  std::vector<std::vector<std::uint16_t>> owners; ///< by kind of vertex, and number
};

} // namespace devs
