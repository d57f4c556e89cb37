#pragma once

#include "source/source_set.h"

#include <string>
#include <vector>

namespace devsc::golden {

/// The lines of a text as the compiler counts them, without a byte-order mark or line ends.
inline std::vector<std::string> split_lines(std::string text) {
  const source::SourceFile file("", std::move(text));
  std::vector<std::string> lines;
  for (std::uint32_t line = 1; line <= file.line_count(); ++line)
    lines.emplace_back(file.line_text(line));
  if (!lines.empty() && lines.back().empty())
    lines.pop_back();
  return lines;
}

} // namespace devsc::golden
