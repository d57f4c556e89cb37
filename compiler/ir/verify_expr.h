#pragma once

#include "ir/program.h"

namespace devsc::ir {

/// Whether the expression has as many operands as its operation takes, and they and its result have suitable types.
/// Its operands must exist, and so must any function or constant that it names.
bool is_well_typed(const Program& program, const Expr& expr);

/// Whether the expression may stand, with no check, where a value of this type is wanted.
bool may_stand_for(const Program& program, ExprId value, TypeId wanted);

bool is_place(const Program& program, ExprId expr);

} // namespace devsc::ir
