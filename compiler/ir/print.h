#pragma once

#include "ir/program.h"

#include <string>
#include <string_view>

namespace devsc::ir {

/// The program as text for people. It holds no spans or file names, so the layout of a source does not change it.
std::string print(const Program& program);

std::string_view name_of(Op op);
std::string_view name_of(StmtKind kind);

} // namespace devsc::ir
