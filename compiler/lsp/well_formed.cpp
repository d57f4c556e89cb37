#include "lsp/well_formed.h"

#include "source/unicode.h"

#include <charconv>

namespace devsc::lsp {
namespace {

constexpr std::size_t escape_size = 6;
constexpr unsigned high_surrogates = 0xD800, low_surrogates = 0xDC00, surrogates_of_a_kind = 0x400;

/// Whether the text starts with `\uXXXX` for one of the surrogates from `first` on.
bool starts_with_surrogate(std::string_view text, unsigned first) {
  if (!text.starts_with("\\u") || text.size() < escape_size)
    return false;
  unsigned unit = 0;
  std::from_chars(text.begin() + 2, text.begin() + escape_size, unit, 16);
  return unit >= first && unit < first + surrogates_of_a_kind;
}

} // namespace

std::string well_formed(std::string_view json) {
  std::string result;
  while (!json.empty()) {
    const bool is_high = starts_with_surrogate(json, high_surrogates);
    std::size_t size = 0;
    if (json.starts_with("\\\\") || (is_high && starts_with_surrogate(json.substr(escape_size), low_surrogates))) {
      size = is_high ? 2 * escape_size : 2;
      result += json.substr(0, size);
    } else if (is_high || starts_with_surrogate(json, low_surrogates)) {
      size = escape_size;
      result += replacement_character;
    } else {
      const source::CodePoint next = source::decode_or_replace(json);
      size = next.size;
      source::append_utf8(result, next.value);
    }
    json.remove_prefix(size);
  }
  return result;
}

} // namespace devsc::lsp
