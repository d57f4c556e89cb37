#pragma once

// The ways of running λ.

#include "codegen/unit.h"

namespace devsc::codegen {

/// One model's arm of `devs_output`.
void define_output(Unit& unit, llvm::Function& function, ir::ModelId model);

/// For devs::ModelInfo::run_output.
llvm::Function* output_function(Unit& unit, ir::ModelId model);

/// For devs::ModelInfo::find_receivers.
llvm::Function* receivers_function(Unit& unit, ir::ModelId model);

} // namespace devsc::codegen
