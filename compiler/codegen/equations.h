#pragma once

#include "codegen/frame.h"

namespace devsc::codegen {

/// The devs::EquationsInfo of a model that has equations.
llvm::Constant* describe_equations(Unit& unit, ir::ModelId model);

/// The `feed` of a watch's devs::StatisticInfo. Null unless the watch is continuous.
llvm::Function* atomic_feed(Unit& unit, ir::ModelId model, std::size_t watch);
/// The same for a continuous watch of a coupled model, given its devs::CoupledReading.
llvm::Function* coupled_feed(Unit& unit, llvm::Function* reading);

} // namespace devsc::codegen
