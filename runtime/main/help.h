#pragma once

#include "devs/abi.h"

#include <string>
#include <string_view>

namespace devs {

/// The top model's comment, parameters and ports, and the options.
std::string help_text(const ProgramInfo& program, std::string_view command);

} // namespace devs
