#include "text/csv.h"

namespace devs {

void close_cell(std::string& out, std::size_t start) {
  std::size_t quotes = 0;
  bool needs_quotes = false;
  for (const char c : std::string_view(out).substr(start)) {
    quotes += c == '"' ? 1 : 0;
    needs_quotes |= c == '"' || c == ',' || c == '\n' || c == '\r';
  }
  if (!needs_quotes)
    return;
  // Spread out in place from the end, over a ground of quotes.
  std::size_t from = out.size();
  out.append(quotes + 2, '"');
  for (std::size_t to = out.size() - 1; from > start;) {
    const char c = out[--from];
    out[--to] = c;
    if (c == '"')
      out[--to] = c;
  }
  out[start] = '"';
}

} // namespace devs
