#pragma once

// Questions about the IR whose answers let code generation leave work out.

#include "ir/program.h"

#include <set>
#include <vector>

namespace devsc::codegen {

bool contains_op(const ir::Program& program, const ir::Block& block, ir::Op op);
bool contains_op(const ir::Program& program, ir::ExprId expr, ir::Op op);
bool contains_statement(const ir::Program& program, const ir::Block& block, ir::StmtKind kind);

/// Whether evaluating it can change a variable or the state.
bool may_mutate(const ir::Program& program, ir::ExprId expr);

/// Whether it reads the state of the function's model, and not just its parameters.
bool reads_field(const ir::Program& program, const ir::Function& function, ir::ExprId expr);

/// Whether it is so quick, and so safe, that evaluating it needlessly is better than a branch.
bool is_trivial(const ir::Program& program, ir::ExprId expr);

/// Enough of the functions that every cycle of calls among them passes through one.
std::set<ir::FunctionId> recursion_points(const ir::Program& program, const std::vector<ir::FunctionId>& functions);

bool is_loop(const ir::Stmt& stmt);

/// Whether it may loop, recurse or call C, so that its cost has no small bound.
bool may_work_long(const ir::Program& program, ir::FunctionId function);
bool may_work_long(const ir::Program& program, ir::ExprId expr);

/// Whether a λ does little between one message and the next: each of its loops emits in every round.
bool emits_steadily(const ir::Program& program, ir::FunctionId output);

/// What a `ta` can give besides `inf`.
struct Lifespans {
  bool zero = false;
  bool positive = false;
  bool is_fixed = false; ///< a component has only one positive value
};

Lifespans possible_lifespans(const ir::Program& program, const ir::Atomic& model);

} // namespace devsc::codegen
