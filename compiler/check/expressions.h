#pragma once

#include "check/body.h"

namespace devsc::check {

/// It may be a call that gives no value.
ExprId check_expression(Body& body, const syntax::Expr& expr, Hint hint = {});

ExprId check_value(Body& body, const syntax::Expr& expr, Hint hint = {});

/// A value for `destination`, as in "field `level`", converted to its type.
ExprId check_as(Body& body, const syntax::Expr& expr, TypeId type, const std::string& destination);

/// The same for a value that is only looked for, and so may be outside the ranges of `type`.
ExprId check_sought(Body& body, const syntax::Expr& expr, TypeId type, const std::string& destination);

ExprId check_condition(Body& body, const syntax::Expr& expr);
ExprId check_index(Body& body, const syntax::Expr& expr);

/// Reports what is wrong inside an expression that has no use because of another error.
void check_unusable(Body& body, const syntax::Expr& expr);

/// Null unless the expression is just a name.
const syntax::Name* bare_name(const syntax::Expr& expr);

} // namespace devsc::check
