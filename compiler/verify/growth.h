#pragma once

#include "verify/machine.h"

#include <string>

namespace devsc::verify {

/// Says which field is most to blame for the size of a graph, and what to do about it.
std::string explain_growth(Machine& machine, const std::string& remedy);

} // namespace devsc::verify
