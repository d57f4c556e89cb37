#pragma once

#include "ir/program.h"

namespace devsc::codegen {

/// Whether generated code has the value as a constant of LLVM's.
bool is_literal(const ir::Program& program, const ir::Expr& expr);

/// For literals of one type: whether they have the same bytes.
bool are_same_literal(const ir::Program& program, const ir::Expr& a, const ir::Expr& b);

} // namespace devsc::codegen
