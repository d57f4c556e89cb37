#pragma once

#include "check/body.h"

namespace devsc::check {

bool is_literal(const ir::Expr& expr);
/// A literal, a `const`, or a part of one.
bool is_constant(const ir::Program& program, ExprId expr);

/// Makes an expression without effects, or its value if the operands are constants and nothing faults.
ExprId operation(const Body& body, Op op, TypeId type, Span span, std::vector<ExprId> operands, std::int64_t value = 0);

/// The value of an expression that must be known when compiling, calls included, as literals and Make... expressions.
ExprId evaluate_constant(const Body& body, ExprId expr, std::string_view what, std::string help = "");

/// A literal, or an Op::Constant, with the value of a `const`.
ExprId use_constant(const Environment& user, const Symbol& symbol, Span use);

/// Checks and lowers the bodies of `roots` and of all that they call. False if one has an error, or is waiting for
/// `use`.
bool prepare_to_run(const Environment& user, std::vector<FunctionId> roots, Span use);

} // namespace devsc::check
