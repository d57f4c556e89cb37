#pragma once

#include "experiment/plan.h"

#include <span>

namespace devs {

/// Writes to `value`, which is zero bytes, what a parameter is by default where the others have these `arguments`, each
/// null if it is not given. Throws BadInput if that fails, or differs between the points of the plan's sweeps.
void write_parameter_default(Plan& plan, std::uint32_t index, std::span<const void* const> arguments, void* value);

} // namespace devs
