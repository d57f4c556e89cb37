#pragma once

#include "ir/program.h"

#include <string>
#include <vector>

namespace devsc::ir {

/// The ways in which a program that has been checked and lowered breaks the rules of the IR, one line each. Any is a
/// fault of the compiler, not of the model.
std::vector<std::string> verify(const Program& program);

} // namespace devsc::ir
