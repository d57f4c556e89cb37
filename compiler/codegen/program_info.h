#pragma once

#include "codegen/unit.h"

namespace devsc::codegen {

/// Defines `devs_program`, and through it everything else that the program needs.
void define_program(Unit& unit);

} // namespace devsc::codegen
