#pragma once

// The values of a finite type, numbered from 0.

#include "devs/type_info.h"

#include <cstdint>

namespace devsc::verify {

/// As a real, which cannot overflow.
double value_count(const devs::TypeInfo& type);

/// `value` must be zero bytes.
void write_nth_value(const devs::TypeInfo& type, std::int64_t number, void* value);

} // namespace devsc::verify
