#pragma once

#include "codegen/unit.h"

namespace devsc::codegen {

/// Takes the context, a record that holds its parameters, its group and its place there, and gives it its first total
/// state.
llvm::Function* start_function(Unit& unit, ir::ModelId model);

/// Takes the context and such a record, and only works out the sizes of its arrays.
llvm::Function* configure_function(Unit& unit, ir::ModelId model);

// These take the context, a devs::Rescheduled and a component, and are all that it does in a step: δint, or δext with
// one more argument, a borrowed entry for the input's inbox.
llvm::Function* internal_function(Unit& unit, ir::ModelId model);
llvm::Function* receive_function(Unit& unit, PortRef input);

/// For devs::ModelInfo::count_awake.
llvm::Function* awake_function(Unit& unit, ir::ModelId model);

/// One model's arm of `devs_transition`.
void define_transition(Unit& unit, llvm::Function& function, ir::ModelId model);

} // namespace devsc::codegen
