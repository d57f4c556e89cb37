#pragma once

#include <string>
#include <string_view>

namespace devs {

/// Makes one RFC 4180 cell of what `out` holds from `start` on, with quotes only if it needs them.
void close_cell(std::string& out, std::size_t start);

inline void append_cell(std::string& out, std::string_view text) {
  out += text;
  close_cell(out, out.size() - text.size());
}

} // namespace devs
