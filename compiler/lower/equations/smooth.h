#pragma once

#include "lower/equations/copies.h"

namespace devsc::lower {

/// The Rewrite for *smooth* copies, which ask the solver about each branch; see runtime/equations/branches.h. While no
/// branch has flipped, a smooth copy gives exactly what the original does.
std::optional<ExprId> make_smooth(const Builder& builder, const Varying& operation);

} // namespace devsc::lower
