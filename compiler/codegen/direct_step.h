#pragma once

#include "codegen/unit.h"

namespace devsc::codegen {

/// Defines `devs_direct_step` of runtime/inline/dispatch.h.
void define_direct_step(Unit& unit);

} // namespace devsc::codegen
