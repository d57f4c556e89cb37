#pragma once

#include "ir/footprint.h"
#include "ir/program.h"

#include <optional>
#include <vector>

/// Tells what the modeller wrote from what the checker and lower/ made of it. All that they make up for one expression
/// has that expression's span.
namespace devsc::diagram {

/// The `??`, `get` or `clamp` that was lowered to this, if one was.
std::optional<ir::Expr> as_sugar(const ir::Program& program, const ir::Expr& expr);

/// Whether this gives its first operand, an optional, as one of another type.
bool converts_optional(const ir::Program& program, const ir::Expr& expr);

/// Whether this chooses the field that a name stands for in a pattern with alternatives.
bool is_shared_name(const ir::Program& program, const ir::Expr& expr);

/// Whether this is the check that a built-in makes of its arguments.
bool is_built_in_check(const ir::Program& program, const ir::Stmt& stmt);

/// The names within the expression that are declared outside it, in the order written.
std::vector<ir::ExprId> free_names(const ir::Program& program, const ir::Function& function, ir::ExprId id);

/// The footprint of code in `function`, without the temporaries and checks of built-ins.
template <class Code>
ir::Footprint written_footprint(const ir::Program& program, const ir::Function& function, const Code& code);

} // namespace devsc::diagram
