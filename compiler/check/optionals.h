#pragma once

#include "check/body.h"

namespace devsc::check {

/// `held?`, or the error type, with a report, if there can be no such type.
TypeId optional_type(const Body& body, TypeId held, Span span);
/// The optional that could stand where `hint` is wished for, if there is one.
Hint optional_hint(const Body& body, Hint hint);

ExprId make_none(const Body& body, TypeId optional, Span span);
ExprId make_some(const Body& body, TypeId optional, ExprId value);

/// For a value that is neither of the type's shape nor built on the spot. Empty if it cannot become that optional.
std::optional<ExprId> convert_to_optional(Body& body, ExprId value, TypeId type, const std::string& destination);

ExprId check_fallback(Body& body, const syntax::BinaryExpr& fallback, Span span, Hint hint);

/// Checks the condition of `if let name = written`. The statement that holds its value goes into `before`, and the one
/// that declares `name` into `inside`.
ExprId check_if_let(Body& body, const syntax::Name& name, const syntax::Expr& written, ir::Block& before,
                    ir::Block& inside);

} // namespace devsc::check
