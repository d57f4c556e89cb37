#pragma once

#include "evaluate/value.h"
#include "ir/program.h"

#include <string>
#include <variant>

namespace devsc::evaluate {

/// The result of an operation from ToReal to ShiftRight on known numbers or times, or the rule that it breaks.
std::variant<Value, std::string> calculate(const ir::Program& program, const ir::Expr& expr,
                                           const Value::Items& operands);

} // namespace devsc::evaluate
