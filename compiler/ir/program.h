#pragma once

#include "ir/code.h"
#include "ir/model.h"
#include "ir/table.h"
#include "ir/type.h"

#include <cstdint>
#include <optional>
#include <set>
#include <string>

namespace devsc::ir {

/// A `const` that is not a scalar, already evaluated: its value is made of literals and Make... expressions alone.
struct Constant {
  std::string name;
  ExprId value{};
};

/// Everything that the source files declare, whether the top model uses it or not; generic declarations appear once for
/// each set of type arguments in use. An expression has one parent, except that literals may be shared.
struct Program {
  std::int64_t ticks_per_second = 1'000'000'000;
  std::optional<ModelId> top; ///< none if the main file has no model that can run
  Types types;
  Table<ExprId, Expr> exprs;
  Table<StmtId, Stmt> stmts;
  Table<ConstantId, Constant> constants;
  Table<FunctionId, Function> functions;
  Table<ComponentId, Component> components;
  Table<CouplingId, Coupling> couplings;
  Table<ModelId, Model> models;
};

/// Checks that cannot fail wherever the program reaches them, and that optimised code may leave out.
struct ProvedChecks {
  std::set<ExprId> exprs;         ///< CheckRange and NonZero
  std::set<FunctionId> functions; ///< an invariant that is free of faults, or a `time_advance` that is never negative
};

} // namespace devsc::ir
