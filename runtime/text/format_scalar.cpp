// Kept apart from format.cpp so that these can be linked without the collections.

#include "text/format.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

namespace devs {

void append_int(std::string& out, std::int64_t value) {
  std::array<char, 20> digits;
  out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr - digits.data());
}

void append_real(std::string& out, double value) {
  if (std::isnan(value)) {
    out += "nan";
    return;
  }
  const bool is_plain = value == 0 || (std::abs(value) >= 1e-4 && std::abs(value) < 1e16);
  std::array<char, 32> buffer;
  const auto form = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
  const std::string_view text(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value, form).ptr);
  out += text;
  if (is_plain && text.find('.') == std::string_view::npos)
    out += ".0";
}

void append_time(std::string& out, Time time, std::int64_t ticks_per_second) {
  if (time == infinity) {
    out += "inf";
    return;
  }
  if (time < 0)
    out += '-';
  append_int(out, std::abs(time / ticks_per_second));
  const std::int64_t fraction = std::abs(time % ticks_per_second);
  if (fraction == 0)
    return;
  // Adding a second keeps the fraction's leading zeros, behind a 1 whose place the point takes.
  const std::size_t point = out.size();
  append_int(out, ticks_per_second + fraction);
  out[point] = '.';
  while (out.back() == '0')
    out.pop_back();
}

void append_word(std::string& out, TypeKind kind, std::uint64_t word, std::int64_t ticks_per_second) {
  if (kind == TypeKind::Bool)
    out += word != 0 ? "true" : "false";
  else if (kind == TypeKind::Real)
    append_real(out, std::bit_cast<double>(word));
  else if (kind == TypeKind::Time)
    append_time(out, static_cast<Time>(word), ticks_per_second);
  else
    append_int(out, static_cast<std::int64_t>(word));
}

void append_quoted(std::string& out, std::string_view text) {
  constexpr std::string_view escaped = "\"\\\b\f\n\r\t", letters = "\"\\bfnrt", hex = "0123456789abcdef";
  out += '"';
  for (const char c : text) {
    const auto code = static_cast<unsigned char>(c);
    if (code >= ' ' && c != '"' && c != '\\')
      out += c;
    else if (const std::size_t index = escaped.find(c); index != std::string_view::npos)
      out += {'\\', letters[index]};
    else
      out += {'\\', 'u', '0', '0', hex[code / 16], hex[code % 16]};
  }
  out += '"';
}

} // namespace devs
