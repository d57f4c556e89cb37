#pragma once

#include "codegen/unit.h"

namespace devsc::codegen {

/// Defines the two functions that the loops of runtime/inline/step.cpp call for each component.
void define_step(Unit& unit);

} // namespace devsc::codegen
