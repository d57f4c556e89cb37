#pragma once

#include <span>
#include <string>

namespace devsc::golden {

/// The first differences: `-` before a line that was expected, `+` before one that was found, and some lines of
/// context, each with its number. Empty if there are none.
std::string diff(std::span<const std::string> expected, std::span<const std::string> found);

} // namespace devsc::golden
