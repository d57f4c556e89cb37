#pragma once

#include "codegen/unit.h"

namespace devsc::codegen {

/// The address of the devs::ProcessesInfo of a model that has processes or resources.
llvm::Constant* describe_processes(Unit& unit, ir::ModelId model);

} // namespace devsc::codegen
