#pragma once

// The numbers in which generated code and the kernel speak of a network.

#include <cstdint>

namespace devs {

inline constexpr std::uint32_t none = UINT32_MAX;

/// The kind of an edge to another node, which flattening removes.
inline constexpr std::uint32_t onward_edge = none;
/// The kind of an edge to the start of routes that are flat already.
inline constexpr std::uint32_t flattened_edge = none - 1;

struct IndexRange {
  std::int64_t low, count;
};

/// What a route needs besides its target, if its port has routes of several kinds or into port arrays.
struct RouteDetail {
  std::uint32_t kind;
  std::uint32_t index;

  bool operator==(const RouteDetail&) const = default;
};

} // namespace devs
