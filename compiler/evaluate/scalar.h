#pragma once

#include "devs/arithmetic.h"
#include "evaluate/value.h"
#include "ir/program.h"

#include <span>
#include <string>
#include <variant>

namespace devsc::evaluate {

std::variant<Value, std::string> value_or_rule(devs::Outcome outcome);

/// The result of an ir::Arithmetic operation on known numbers or times, or the rule that it breaks.
std::variant<Value, std::string> calculate(const ir::Program& program, const ir::Expr& expr,
                                           std::span<const Value> operands);

bool holds(ir::Comparison comparison, std::partial_ordering order);

} // namespace devsc::evaluate
