#pragma once

#include "driver/command.h"

#include <memory>
#include <string>
#include <vector>

namespace devsc::driver {

/// Every command, in the order of the help. The first has no name, and compiles.
std::vector<std::unique_ptr<Command>> all_commands();

/// The usage of each, bound to its members.
std::vector<Usage> usages_of(const std::vector<std::unique_ptr<Command>>& commands);

/// The whole of devsc, given its arguments without the program's name.
ExitStatus run_devsc(std::vector<std::string> arguments);

} // namespace devsc::driver
