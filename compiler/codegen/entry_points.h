#pragma once

// The functions, other than those of a step, through which the runtime calls a program. devs/abi.h has their types.

#include "codegen/unit.h"

#include <vector>

namespace devsc::codegen {

/// Where each parameter of the top model is in the arguments of `build`, and last their size.
std::vector<std::uint32_t> argument_offsets(Unit& unit);

llvm::Function* build_function(Unit& unit);
llvm::Function* constants_function(Unit& unit);
llvm::Function* default_function(Unit& unit, std::uint32_t parameter);
llvm::Function* field_start_function(Unit& unit, ir::FunctionId start);

} // namespace devsc::codegen
