#pragma once

#include "driver/command.h"

#include <optional>
#include <string>
#include <vector>

namespace devsc::driver {

/// Fills the targets of `usage`, or gives the text to print instead if the arguments ask for help or the version.
/// Throws host::Failure if they are wrong.
std::optional<std::string> parse_arguments(const Usage& usage, std::vector<std::string> arguments);

} // namespace devsc::driver
