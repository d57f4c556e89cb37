#pragma once

// The values of a finite type, numbered from 0. `bounds` is as in kernel/ranges.h.

#include "devs/type_info.h"

#include <cstdint>

namespace devsc::verify {

/// As a real, which cannot overflow.
double value_count(const devs::TypeInfo& type, const void* bounds);

/// `value` must be zero bytes.
void write_nth_value(const devs::TypeInfo& type, const void* bounds, std::int64_t number, void* value);

} // namespace devsc::verify
