#pragma once

#include "ir/program.h"

#include <cstdint>
#include <map>
#include <vector>

namespace devsc::codegen {

/// By model and parameter: the literal that every component of the model is given.
using ConstantParameters = std::map<std::pair<ir::ModelId, std::uint32_t>, ir::ExprId>;

/// `models` are those that the top model can reach.
ConstantParameters find_constant_parameters(const ir::Program& program, const std::vector<ir::ModelId>& models);

} // namespace devsc::codegen
