#pragma once

#include "ir/program.h"
#include "source/diagnostic.h"

#include <span>

namespace devsc::verify {

/// Reports inputs of the top model that have no finite type, and the calls of C, families and delayed couplings of
/// anything that it may contain.
void check_surroundings(const ir::Program& program, source::Diagnostics& diagnostics);

/// Reports what else keeps these models from being finite and deterministic (FD-DEVS).
void check_models(const ir::Program& program, std::span<const ir::ModelId> models, source::Diagnostics& diagnostics);

/// Whether every path through every δext of theirs ends in `keep` (SP-DEVS).
bool preserve_schedules(const ir::Program& program, std::span<const ir::ModelId> models);

} // namespace devsc::verify
