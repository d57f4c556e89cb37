#pragma once

#include "devs/type_info.h"
#include "segment/text_cursor.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace devs {

/// Takes a distribution, and gives the bytes of its block. A constant stops at one of the `ends`. Throws BadInput.
std::string read_distribution(TextCursor& cursor, TypeKind gives, std::string_view ends, std::int64_t ticks_per_second);

} // namespace devs
