#pragma once

#include "evaluate/value.h"
#include "ir/program.h"

#include <string>

namespace devsc::evaluate {

/// The value as an event segment shows it, with `?` for what is unknown. A string has its quotes.
std::string to_text(const ir::Program& program, const Value& value, ir::TypeId type);

/// A time for a message, as in `2.5s` or `inf`.
std::string time_text(const ir::Program& program, std::int64_t ticks);

} // namespace devsc::evaluate
