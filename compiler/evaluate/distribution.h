#pragma once

// A distribution has one item, a text: the bytes of its block in a simulator. So both compare, write and draw alike.

#include "evaluate/value.h"
#include "ir/program.h"
#include "random/stream.h"

#include <span>
#include <string>
#include <variant>

namespace devsc::evaluate {

const std::string& block_bytes(const Value& distribution);

/// For a bool, int, real or time.
devs::TypeKind scalar_kind(const ir::Types& types, ir::TypeId type);

/// The value of a MakeDist whose operands are wholly known, or why they are bad.
std::variant<Value, std::string> make_distribution(const ir::Program& program, const ir::Expr& expr,
                                                   std::span<const Value> operands);

Value constant_distribution(const ir::Types& types, ir::TypeId gives, const Value& value);

/// The MakeDist that gives this value.
ir::ExprId distribution_literal(ir::Program& program, const Value& distribution, ir::TypeId type, source::Span span);

/// A draw by the simulator's own sampler, or the rule that its arithmetic breaks.
std::variant<Value, std::string> draw_from(ir::TypeId gives, const Value& distribution, devs::Stream& stream);

} // namespace devsc::evaluate
