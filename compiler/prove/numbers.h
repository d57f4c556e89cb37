#pragma once

#include "prove/trail.h"

namespace devsc::prove {

/// Encodes an operation from ToReal to ShiftRight on ints, times or reals, with its faults. What is not encoded exactly
/// is an unknown function of the operands, of which some facts are assumed.
Term encode_arithmetic(const ir::Program& program, const ir::Expr& expr, Term a, Term b, Terms& terms, Symbols& symbols,
                       Trail& trail);

} // namespace devsc::prove
