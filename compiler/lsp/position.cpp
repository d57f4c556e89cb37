#include "lsp/position.h"

#include "source/unicode.h"

#include <algorithm>

namespace devsc::lsp {
namespace {

std::uint32_t code_units(char32_t value) { return value > 0xFFFF ? 2 : 1; }

/// An editor that leaves a byte-order mark in its buffer counts it as a character.
std::uint32_t start_of_line(const source::SourceFile& file, std::uint32_t line) {
  return line == 0 ? 0 : file.line_start(line + 1);
}

} // namespace

std::uint32_t utf16_length(std::string_view text) {
  std::uint32_t length = 0;
  for (const char32_t value : source::to_code_points(text))
    length += code_units(value);
  return length;
}

Position position_of(const source::SourceFile& file, std::uint32_t offset) {
  const std::uint32_t line = file.position(offset).line - 1;
  const std::uint32_t start = start_of_line(file, line);
  return {line, utf16_length(file.text().substr(start, offset - start))};
}

std::uint32_t offset_of(const source::SourceFile& file, Position position) {
  const std::string_view text = file.text();
  if (position.line >= file.line_count())
    return static_cast<std::uint32_t>(text.size());
  std::size_t offset = start_of_line(file, position.line);
  const std::size_t end = std::min(text.find_first_of("\r\n", offset), text.size());
  for (std::uint32_t column = 0; offset < end && column < position.character;) {
    const source::CodePoint next = source::decode_or_replace(text.substr(offset));
    column += code_units(next.value);
    offset += next.size;
  }
  return static_cast<std::uint32_t>(offset);
}

} // namespace devsc::lsp
