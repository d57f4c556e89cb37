#pragma once

#include "ir/program.h"

/// Rewrites a checked program, in place, into the core that every later stage knows: no operation of ir::Sugar is left,
/// and δcon's form has become the moves of a turn. Lowering something twice changes nothing.
namespace devsc::lower {

/// Also verifies the result, and throws std::logic_error if the checker or this stage has broken a rule of the IR.
void lower(ir::Program& program);

// The checker works out constants before it has finished, so it lowers what they need first.

void lower(ir::Program& program, ir::Function& function);
/// `function` gets any locals that are needed.
void lower(ir::Program& program, ir::Function& function, ir::ExprId expr);

} // namespace devsc::lower
