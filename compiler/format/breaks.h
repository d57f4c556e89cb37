#pragma once

#include "format/piece.h"

/// Decides where lines end.
namespace devsc::format {

/// Puts the braces of a block of several lines in their places, and drops blank lines just inside brackets.
void settle_breaks(Pieces& pieces);

/// The pieces [begin, end), of which the first that passes the margin is `overflow`.
struct LongLine {
  std::size_t begin = 0;
  std::size_t overflow = 0;
  std::size_t end = 0;
};

/// Breaks the line at its loosest joints. Returns false if it has none.
bool break_line(Pieces& pieces, LongLine line);

} // namespace devsc::format
