#pragma once

// The ranges of ints. `bounds` has those ends that depend on parameters, at the offsets that the type gives.

#include "devs/type_info.h"

#include <cstdint>
#include <optional>
#include <string>

namespace devs {

/// Both ends are included.
struct IntRange {
  std::int64_t low, high;
};

IntRange range_of(const TypeInfo& type, const void* bounds);
std::string range_text(IntRange range);

/// Says which int of the value, at any depth, is the first to be outside its range; nothing if none is.
std::optional<std::string> range_problem(const TypeInfo& type, const void* value, const void* bounds);

/// The same words, for an int that is known to be outside.
std::string outside_range(std::int64_t value, IntRange range);

} // namespace devs
