#pragma once

#include "explore/run.h"
#include "prove/obligation.h"
#include "prove/solver.h"

#include <set>
#include <vector>

namespace devsc::prove {

/// Asks the solver for runs of up to four transitions that fail at the wanted sites, with the given parameters or, if
/// that is null, any that are allowed. Gives only those that also fail in the evaluator.
std::vector<explore::Witness> search_for_witnesses(const ir::Program& program, const ir::Model& model,
                                                   const evaluate::Value::Items* parameters, std::set<Site> wanted,
                                                   Solver& solver, std::int64_t effort);

} // namespace devsc::prove
