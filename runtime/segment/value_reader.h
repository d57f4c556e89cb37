#pragma once

#include "collections/pool.h"
#include "devs/abi.h"

#include <string_view>
#include <vector>

namespace devs {

inline constexpr int deepest_value = 1000;

/// Reads the whole text, in the form of text/format.h, into `value`, which is zero bytes. Throws BadInput with the
/// cause, leaving whatever it had made to the pool.
void read_value(const ProgramInfo& program, Pool& pool, const TypeInfo& type, std::string_view text, void* value);

/// Splits at the commas that are outside quotes and brackets.
std::vector<std::string_view> split_values(std::string_view text);

} // namespace devs
