#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace devs {

/// For "did you mean": the candidate that `typed` is most likely a slip for, if any is near. The first wins a tie.
std::optional<std::string> closest_name(std::string_view typed, std::span<const std::string> candidates);

} // namespace devs
