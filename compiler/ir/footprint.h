#pragma once

#include "ir/program.h"

#include <cstdint>
#include <set>
#include <vector>

namespace devsc::ir {

/// What a piece of code may touch, itself or through the functions that it calls.
struct Footprint {
  std::vector<ExprId> changed_places; ///< those of the functions called only if they are within members
  std::set<std::uint32_t> members;    ///< every member that is read or changed
  std::set<Op> ops;
  std::set<StmtKind> own_statements; ///< not those of the functions called
  std::set<StmtKind> statements;
};

Footprint footprint(const Program& program, const Block& block);
Footprint footprint(const Program& program, ExprId root);

/// The locals that the expressions read but do not bind themselves.
std::set<std::uint32_t> free_locals(const Program& program, const std::vector<ExprId>& exprs);

/// What is left when every Field, Index and Lookup is taken off: for a place, its Local or Member.
const Expr& root_of(const Program& program, ExprId place);

} // namespace devsc::ir
