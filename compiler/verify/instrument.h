#pragma once

#include "verify/asks.h"
#include "verify/flows.h"

#include <vector>

namespace devsc::verify {

/// Puts an ask in place of each draw, and of each operation that looks into a symbolic time. Gives them by number.
/// Arithmetic that is vague gives zero instead, since it could otherwise fail where a simulator's does not.
std::vector<Ask> instrument(ir::Program& program, const Flows& flows);

} // namespace devsc::verify
