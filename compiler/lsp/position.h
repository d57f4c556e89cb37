#pragma once

#include "source/source_set.h"

namespace devsc::lsp {

/// A place as the protocol counts it: from 0, and columns in UTF-16 code units.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t character = 0;
};

std::uint32_t utf16_length(std::string_view text);

Position position_of(const source::SourceFile& file, std::uint32_t offset);

/// A position past the end of its line, or of the file, means that end.
std::uint32_t offset_of(const source::SourceFile& file, Position position);

} // namespace devsc::lsp
