#pragma once

// Bytes that compare as what they stand for, so that a sequence of things can be ordered as one string.

#include "devs/type_info.h"

#include <concepts>
#include <cstdint>
#include <string>

namespace devs {

template <std::unsigned_integral Number>
void append_ordered(std::string& out, Number number) {
  for (int shift = 8 * (sizeof number - 1); shift >= 0; shift -= 8)
    out += static_cast<char>(number >> shift);
}

/// In the order of `compare`. The bytes of no value begin those of another.
void append_ordered(std::string& out, const TypeInfo& type, const void* value);

} // namespace devs
