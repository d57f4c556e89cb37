#pragma once

#include "codegen/unit.h"

namespace devsc::codegen {

/// Defines what runtime/inline/dispatch.h declares, but for the direct step.
void define_step(Unit& unit);

} // namespace devsc::codegen
