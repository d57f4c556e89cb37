#pragma once

#include "verify/blame.h"

#include <span>

namespace devsc::verify {

/// Reports inputs of the top model that have no finite type, and the calls of C, families and delayed couplings of
/// anything that it may contain.
void check_surroundings(const ir::Program& program, const Blame& blame, source::Diagnostics& diagnostics);

/// Reports what else in the code of these models puts them outside the class. A search may find more.
void check_models(const ir::Program& program, std::span<const ir::ModelId> models, const Blame& blame);

/// `timed` if they draw or read the clock, as processes do. Otherwise `FD-DEVS`, or `SP-DEVS` if every trail through
/// every δext ends in `keep`.
std::string_view class_of(const ir::Program& program, std::span<const ir::ModelId> models);

} // namespace devsc::verify
