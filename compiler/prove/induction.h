#pragma once

#include "prove/obligation.h"
#include "prove/solver.h"

#include <set>

namespace devsc::prove {

struct Proofs {
  std::set<Site> proved;
  /// A proved `ta`, whose sign need not be checked; and the proved invariants that need not be evaluated, since that
  /// always ends, with no fault and no effect.
  std::set<ir::FunctionId> needless;
};

/// The obligations that hold in s0, and in every transition from a legal state, for all allowed parameters.
Proofs prove_by_induction(const ir::Program& program, const ir::Model& model,
                          const std::vector<Obligation>& obligations, Solver& solver, std::int64_t effort);

} // namespace devsc::prove
