#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace devs {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

struct CodePoint {
  char32_t value = 0;
  std::size_t size = 1; ///< In bytes.
};

/// The first character of `text`, or nothing if it does not start with well-formed UTF-8.
std::optional<CodePoint> decode_utf8(std::string_view text);

/// As `decode_utf8`, but an ill-formed byte reads as U+FFFD.
CodePoint decode_or_replace(std::string_view text);

bool is_utf8(std::string_view text);

void append_utf8(std::string& text, char32_t value);

/// The code points of `text`, ill-formed bytes replaced.
std::u32string to_code_points(std::string_view text);

/// How many terminal cells the text takes: two for Hangul, CJK and emoji, none for a combining mark.
std::size_t display_width(std::string_view text);

inline bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }
/// How many of its bytes only continue a character.
std::uint32_t continuation_bytes(std::string_view text);

} // namespace devs
