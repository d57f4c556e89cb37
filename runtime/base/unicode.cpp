#include "base/unicode.h"

#include <algorithm>
#include <array>
#include <span>

namespace devs {
namespace {

struct CodeRange {
  char32_t first;
  char32_t last;
};

constexpr auto wide_ranges = std::to_array<CodeRange>({{0x1100, 0x115F},
                                                       {0x2E80, 0xA4CF},
                                                       {0xAC00, 0xD7A3},
                                                       {0xF900, 0xFAFF},
                                                       {0xFE30, 0xFE6F},
                                                       {0xFF00, 0xFF60},
                                                       {0xFFE0, 0xFFE6},
                                                       {0x1F300, 0x1FAFF},
                                                       {0x20000, 0x3FFFD}});

constexpr auto zero_width_ranges = std::to_array<CodeRange>(
    {{0x0300, 0x036F}, {0x1160, 0x11FF}, {0x200B, 0x200F}, {0x20D0, 0x20FF}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}});

/// The least value that needs 1, 2, 3 and 4 bytes.
constexpr std::array<char32_t, 4> least_of_size{0, 0x80, 0x800, 0x10000};

bool within(std::span<const CodeRange> ranges, char32_t value) {
  return std::ranges::any_of(ranges, [&](CodeRange range) { return range.first <= value && value <= range.last; });
}

} // namespace

std::optional<CodePoint> decode_utf8(std::string_view text) {
  if (text.empty())
    return std::nullopt;
  const auto lead = static_cast<unsigned char>(text.front());
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size == 0)
    return CodePoint{lead, 1};
  if (size == 1 || size > least_of_size.size() || size > text.size())
    return std::nullopt;
  char32_t value = lead & (0x7FU >> size);
  for (const char byte : text.substr(1, size - 1)) {
    const auto bits = static_cast<unsigned char>(byte);
    if ((bits & 0xC0U) != 0x80U)
      return std::nullopt;
    value = (value << 6U) | (bits & 0x3FU);
  }
  const bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
  if (value < least_of_size.at(size - 1) || value > 0x10FFFF || is_surrogate)
    return std::nullopt;
  return CodePoint{value, size};
}

CodePoint decode_or_replace(std::string_view text) { return decode_utf8(text).value_or(CodePoint{U'\uFFFD', 1}); }

bool is_utf8(std::string_view text) {
  while (const std::optional<CodePoint> next = decode_utf8(text))
    text.remove_prefix(next->size);
  return text.empty();
}

void append_utf8(std::string& text, char32_t value) {
  const auto size = static_cast<unsigned>(std::ranges::upper_bound(least_of_size, value) - least_of_size.begin());
  const unsigned lead = size == 1 ? 0 : 0xFF00U >> size;
  text += static_cast<char>(lead | (value >> (6 * (size - 1))));
  for (unsigned left = size - 1; left > 0; --left)
    text += static_cast<char>(0x80U | ((value >> (6 * (left - 1))) & 0x3FU));
}

std::u32string to_code_points(std::string_view text) {
  std::u32string result;
  while (!text.empty()) {
    const CodePoint next = decode_or_replace(text);
    result += next.value;
    text.remove_prefix(next.size);
  }
  return result;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (const char32_t value : to_code_points(text))
    if (!within(zero_width_ranges, value))
      width += within(wide_ranges, value) ? 2 : 1;
  return width;
}

std::uint32_t continuation_bytes(std::string_view text) { return std::ranges::count_if(text, continues_character); }

} // namespace devs
