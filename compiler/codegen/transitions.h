#pragma once

#include "codegen/unit.h"

namespace devsc::codegen {

/// Takes the context, a record that holds its parameters, its group and its place there, and gives it its first total
/// state.
llvm::Function* start_function(Unit& unit, ir::ModelId model);

/// For devs::ModelInfo::run_output.
llvm::Function* output_function(Unit& unit, ir::ModelId model);

/// Defines the two functions that the loops of runtime/inline/step.cpp call for each component.
void define_step(Unit& unit);

} // namespace devsc::codegen
