#pragma once

#include <string_view>

namespace devs {

/// Whether the pattern names the component at `path`, or a coupled model or an array that holds it. `*` stands for any
/// text and `?` for one character. Brackets stand for themselves, and the top model's name may be left out.
bool pattern_covers(std::string_view pattern, std::string_view path);

} // namespace devs
