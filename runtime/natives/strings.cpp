#include "base/unicode.h"
#include "devs/limits.h"
#include "devs/natives.h"

#include <utility>

namespace devs {
namespace {

/// The byte at which the text goes on after `count` more characters from the byte `at`.
std::size_t skip_characters(natives::Text text, std::size_t at, std::size_t count) {
  if (text.characters == text.bytes.size())
    return at + count;
  for (; count > 0; --count)
    for (++at; at < text.bytes.size() && continues_character(text.bytes[at]);)
      ++at;
  return at;
}

} // namespace

std::string natives::slice(Text text, std::int64_t from, std::int64_t to) {
  if (from < 0 || from > to || std::cmp_greater(to, text.characters))
    throw Refusal("`slice` needs 0 <= from <= to <= length, but these are " + std::to_string(from) + ", " +
                  std::to_string(to) + " and " + std::to_string(text.characters));
  const std::size_t start = skip_characters(text, 0, from);
  return std::string(text.bytes.substr(start, skip_characters(text, start, to - from) - start));
}

natives::Texts natives::split(Text text, Text by) {
  if (by.bytes.empty())
    throw Refusal("`split` cannot part a string by the empty string");
  Texts parts;
  std::size_t start = 0;
  for (std::size_t end = 0; (end = text.bytes.find(by.bytes, start)) != std::string_view::npos;) {
    parts.emplace_back(text.bytes.substr(start, end - start));
    start = end + by.bytes.size();
  }
  parts.emplace_back(text.bytes.substr(start));
  return parts;
}

std::string natives::join(const Texts& parts, Text by) {
  std::string joined;
  for (const std::string& part : parts) {
    joined.append(&part == parts.data() ? "" : by.bytes).append(part);
    if (std::cmp_greater(joined.size(), limits::collection_length))
      throw Refusal("a string is limited to " + std::to_string(limits::collection_length) + " bytes");
  }
  return joined;
}

std::string natives::trim(Text text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t start = text.bytes.find_first_not_of(blanks);
  if (start == std::string_view::npos)
    return "";
  return std::string(text.bytes.substr(start, text.bytes.find_last_not_of(blanks) + 1 - start));
}

bool natives::contains(Text text, Text part) { return text.bytes.find(part.bytes) != std::string_view::npos; }

} // namespace devs
