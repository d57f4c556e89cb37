#pragma once

#include "explore/explorer.h"
#include "source/diagnostic.h"

#include <set>
#include <vector>

namespace devsc::lint {

/// Warns of the classic mistakes in these models, of a program that passed the checker. An input whose type is one
/// of `one_sender_types` should have only one sender.
void lint(const ir::Program& program, const std::vector<ir::ModelId>& models,
          const std::set<ir::TypeId>& one_sender_types, explore::Explorer& explorer, source::Diagnostics& diagnostics);

} // namespace devsc::lint
