#pragma once

#include "codegen/frame.h"

namespace devsc::codegen {

/// The devs::EquationsInfo of a model that has equations.
llvm::Constant* describe_equations(Unit& unit, ir::ModelId model);

/// The `measure_curve` of a watch's devs::StatisticInfo. Null unless the watch is continuous.
llvm::Function* curve_measure(Unit& unit, ir::ModelId model, std::size_t watch);

} // namespace devsc::codegen
