#pragma once

#include "evaluate/value.h"
#include "ir/program.h"

#include <optional>
#include <string_view>

namespace devsc::evaluate {

/// `parse(text)` as a value of the optional type, by the simulator's own reader. Empty unless the type holds a bool, a
/// number, a time, a string or a plain enum: the reader needs the compiled layout of any other.
std::optional<Value> parse(const ir::Program& program, ir::TypeId optional, std::string_view text);

} // namespace devsc::evaluate
