#pragma once

#include "devs/type_info.h"

#include <cstdint>
#include <string>

namespace devs {

/// A struct is an object, a list an array, a map or heap an array of `[key, value]` pairs, and a signal null. A
/// variant, a distribution, and the numbers that JSON lacks (`inf`, `-inf`, `nan`) are strings.
void append_json(std::string& out, const TypeInfo& type, const void* value, std::int64_t ticks_per_second);

void append_json_fields(std::string& out, Slice<FieldInfo> fields, const void* record, std::int64_t ticks_per_second);

} // namespace devs
