#pragma once

#include "codegen/unit.h"

namespace devsc::codegen {

/// Code is generated with structs as plain values, and LLVM makes an instruction for each field wherever one is
/// copied. For a large struct that takes it far too long, so this keeps each such value in memory, copies it by a call
/// and passes its address.
void keep_large_values_in_memory(Unit& unit);

} // namespace devsc::codegen
