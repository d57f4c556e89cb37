#pragma once

#include "base/unicode.h"

/// The simulator reads text too, so the code is the runtime's.
namespace devsc::source {

using devs::append_utf8;
using devs::byte_order_mark;
using devs::CodePoint;
using devs::decode_or_replace;
using devs::decode_utf8;
using devs::display_width;
using devs::to_code_points;

} // namespace devsc::source
