#pragma once

#include "lower/equations/copies.h"

namespace devsc::lower {

/// The Rewrite for *linked* copies, in which each operation on reals that vary also tells the solver its slopes; see
/// runtime/equations/jacobian.h.
std::optional<ExprId> add_slopes(const Builder& builder, const Varying& operation);

} // namespace devsc::lower
