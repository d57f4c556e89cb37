#pragma once

#include "check/body.h"

namespace devsc::check {

ExprId check_unary(Body& body, const syntax::UnaryExpr& unary, Span span, Hint hint);
ExprId check_binary(Body& body, const syntax::BinaryExpr& binary, Span span, Hint hint);

/// `+ - * / %` on operands that have been checked.
ExprId arithmetic(Body& body, syntax::BinaryOp op, Span op_span, ExprId left, ExprId right, Span span);

/// An int or time divisor with its check for zero; a real one as it is.
ExprId non_zero(const Body& body, ExprId divisor);

} // namespace devsc::check
