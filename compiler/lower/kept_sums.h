#pragma once

#include "ir/program.h"

namespace devsc::lower {

/// Marks with KeptSum and Term the sums over comprehensions in the invariants and watches of a coupled model's body.
/// What it marks is still sugar.
void keep_sums(ir::Program& program, ir::Function& body);

} // namespace devsc::lower
