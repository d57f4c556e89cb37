#pragma once

#include "prove/induction.h"

namespace devsc::prove {

/// For a model with processes. Its code is proved in *segments*: s0, each handler, and each process from any point to
/// its next suspension. Anything may run between two, so all that one knows of the fields is their types, and those
/// invariants that every segment preserves. It may throw GiveUp.
Proofs prove_processes(const ir::Program& program, const ir::Model& model, const std::vector<Obligation>& obligations,
                       Solver& solver, std::int64_t effort);

} // namespace devsc::prove
