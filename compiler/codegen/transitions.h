#pragma once

#include "codegen/unit.h"

namespace devsc::codegen {

/// Takes the context, a record that holds its parameters, its group and its place there, and gives it its first total
/// state.
llvm::Function* start_function(Unit& unit, ir::ModelId model);

/// For devs::ModelInfo::run_output.
llvm::Function* output_function(Unit& unit, ir::ModelId model);

/// For devs::ModelInfo::find_receivers.
llvm::Function* receivers_function(Unit& unit, ir::ModelId model);

// These take the context, a devs::Rescheduled and a component, and are all that it does in a step: δint, or δext with
// one more argument, a borrowed entry for the input's inbox.
llvm::Function* internal_function(Unit& unit, ir::ModelId model);
llvm::Function* receive_function(Unit& unit, PortRef input);

/// Defines the two functions that the loops of runtime/inline/step.cpp call for each component.
void define_step(Unit& unit);

} // namespace devsc::codegen
