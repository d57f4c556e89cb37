#pragma once

#include "lower/builder.h"

/// The operations on whole lists, as loops. One that reads a comprehension takes its items as they come, with no list.
namespace devsc::lower {

ExprId comprehension(const Builder& builder, ExprId id);
ExprId sum(const Builder& builder, const ir::Expr& expr);
/// For Least and Greatest.
ExprId extreme(const Builder& builder, const ir::Expr& expr);
ExprId sorted(const Builder& builder, const ir::Expr& expr);
ExprId slice(const Builder& builder, const ir::Expr& expr);

} // namespace devsc::lower
