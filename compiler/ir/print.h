#pragma once

#include "ir/program.h"

#include <string>

namespace devsc::ir {

/// The program as text for people. It holds no spans or file names, so the layout of a source does not change it.
std::string print(const Program& program);

} // namespace devsc::ir
