#pragma once

// The numbers in which generated code and the kernel speak of a network.

#include <cstdint>

namespace devs {

inline constexpr std::uint32_t none = UINT32_MAX;

/// The kind of an edge to another node, which flattening removes.
inline constexpr std::uint32_t onward_edge = none;
/// The kind of an edge to the start of routes that are flat already.
inline constexpr std::uint32_t flattened_edge = none - 1;

/// What a split run gives to one of its parts: a kind, in the upper half, and a number among those of that kind.
using Vertex = std::uint64_t;

/// The records of model m are of the kind `RecordVertex + m`. A *hub* stands for all the elements of an array.
enum VertexKind : std::uint8_t { NodeVertex, FamilyVertex, InstanceVertex, HubVertex, RecordVertex };

constexpr Vertex vertex_of(std::uint32_t kind, std::uint32_t number) { return (Vertex{kind} << 32U) | number; }
constexpr std::uint32_t kind_of(Vertex vertex) { return vertex >> 32U; }
constexpr std::uint32_t number_of(Vertex vertex) { return static_cast<std::uint32_t>(vertex); }

/// The least delay of a coupling without `after`.
inline constexpr std::int64_t undelayed = -1;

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
