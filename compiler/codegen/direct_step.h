#pragma once

#include "codegen/unit.h"

#include <set>

namespace devsc::codegen {

/// The models that get a direct step.
std::set<ir::ModelId> direct_senders(Unit& unit);

/// Defines what runtime/inline/direct_steps.cpp calls, and gives its loop for this program.
llvm::Function* define_direct_steps(Unit& unit, const std::set<ir::ModelId>& senders);

} // namespace devsc::codegen
