#pragma once

#include "ir/program.h"

#include <functional>
#include <set>
#include <vector>

namespace devsc::ir {

/// Callbacks for a walk, parents before children. Either may be empty.
struct Visitor {
  std::function<void(ExprId, const Expr&)> on_expr;
  std::function<void(StmtId, const Stmt&)> on_stmt;
};

/// A walk enters components, couplings and the statements within expressions, but not the functions that are called.
void walk(const Program& program, ExprId root, const Visitor& visitor);
void walk(const Program& program, const Block& block, const Visitor& visitor);

/// The functions that the model names itself: its sections, its body, its watches and its parameters' defaults.
std::vector<FunctionId> sections(const Model& model);

/// `roots` and everything that they call, each once.
std::vector<FunctionId> reachable_functions(const Program& program, const std::vector<FunctionId>& roots);

/// `top`, first, and every model that it may contain, each once.
std::vector<ModelId> reachable_models(const Program& program, ModelId top);

/// Those that a member of a family may be or contain, and that may so be made at any time.
std::set<ModelId> models_within_families(const Program& program);

} // namespace devsc::ir
