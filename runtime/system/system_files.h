#pragma once

// What Linux tells in /proc and /sys.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace devs {

/// Empty if there is no such file.
std::string system_file(const std::string& path);

/// The number that follows the label's first use. Nothing for `max` or `-1`, which stand for no limit.
std::optional<std::uint64_t> number_after(std::string_view label, std::string_view text);

/// The folders of this process's control groups and of all those above them, each ending in `/`: in the first version's
/// hierarchy for `controller`, and in the second version's only one. `root` holds `proc` and `sys`.
std::vector<std::string> control_groups(const std::string& controller, const std::string& root);

} // namespace devs
