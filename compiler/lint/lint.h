#pragma once

#include "explore/explore.h"
#include "source/diagnostic.h"

#include <vector>

namespace devsc::lint {

/// Warns of the classic mistakes in these models, of a program that passed the checker.
void lint(const ir::Program& program, const std::vector<ir::ModelId>& models, explore::Explorer& explorer,
          source::Diagnostics& diagnostics);

} // namespace devsc::lint
