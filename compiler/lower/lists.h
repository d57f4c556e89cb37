#pragma once

#include "lower/builder.h"

/// The operations on whole lists, as loops. One that reads a comprehension takes its items as they come, with no list.
namespace devsc::lower {

ExprId comprehension(const Builder& builder, ExprId id);
/// What `sum` adds for an item: a bool counts as 0 or 1.
ExprId as_addend(const Builder& builder, ExprId item);
ExprId sum(const Builder& builder, const ir::Expr& expr);
/// For Least and Greatest.
ExprId extreme(const Builder& builder, const ir::Expr& expr);
ExprId sorted(const Builder& builder, const ir::Expr& expr);
ExprId slice(const Builder& builder, const ir::Expr& expr);

} // namespace devsc::lower
