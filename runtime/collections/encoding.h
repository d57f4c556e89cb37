#pragma once

#include "collections/pool.h"
#include "devs/type_info.h"

#include <string>
#include <string_view>

namespace devs {

/// Appends a compact form of the value that is the same for values that no model can tell apart, so that states can be
/// hashed and compared as bytes. It lives in memory only, and is no file format.
void encode(const TypeInfo& type, const void* value, std::string& out);

/// Reads one value from the front of `in` into the uninitialised `value`.
void decode(Pool& pool, const TypeInfo& type, std::string_view& in, void* value);

/// The form of a bool, int, time or enum, of the bits of a real, and of the length before a collection or string.
void encode_number(std::int64_t number, std::string& out);
std::int64_t decode_number(std::string_view& in);

} // namespace devs
