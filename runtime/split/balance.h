#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace devs {

/// Two clusters that letters go between.
using Crossing = std::pair<std::uint32_t, std::uint32_t>;

/// Gives each cluster a part, so that the parts weigh about the same and few crossings are between two of them. There
/// must be at least as many clusters as parts, and each part gets one.
std::vector<std::uint16_t> balance(std::span<const std::uint64_t> weights, std::span<const Crossing> crossings,
                                   std::uint32_t parts);

} // namespace devs
