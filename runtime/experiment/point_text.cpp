#include "experiment/point_text.h"

#include "base/unicode.h"
#include "segment/parameter_values.h"
#include "segment/scalar_reader.h"
#include "text/format.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace devs {
namespace {

bool is_made_of_words_and(std::string_view marks, std::string_view text) {
  return std::ranges::all_of(text, [&](unsigned char c) {
    return std::isalnum(c) != 0 || c >= 0x80 || marks.find(static_cast<char>(c)) != std::string_view::npos;
  });
}

/// A file's name may hold any bytes, but the tables are UTF-8.
std::string quoted_label(std::string_view bytes) {
  std::string text, label;
  for (const char32_t character : to_code_points(bytes))
    append_utf8(text, character);
  append_quoted(label, text);
  return label;
}

/// Of the Latin, Greek, Cyrillic, Hebrew, Japanese, Chinese or Korean script. These blocks have no digits or signs of
/// formulas.
bool starts_with_letter(std::string_view name) {
  const char32_t first = name.empty() ? 0 : decode_or_replace(name).value;
  return first < 0x80 ? std::isalpha(static_cast<int>(first)) != 0
                      : (first >= 0xC0 && first < 0x600) || (first >= 0x3040 && first < 0xD800);
}

/// Such as `TRUE` or `Mar-1`.
bool is_word_for_value(const std::string& lower) {
  constexpr std::array<std::string_view, 7> values{"true", "false", "inf", "nan", "na", "null", "none"};
  constexpr std::array<std::string_view, 12> months{"jan", "feb", "mar", "apr", "may", "jun",
                                                    "jul", "aug", "sep", "oct", "nov", "dec"};
  return std::ranges::count(values, lower) != 0 || (std::ranges::count(months, lower.substr(0, 3)) != 0 &&
                                                    lower.find_first_of("0123456789") != std::string::npos);
}

} // namespace

std::string shell_word(std::string_view text) {
  if (is_made_of_words_and("_-+=.,/:@", text))
    return std::string(text);
  std::string word = "'";
  for (const char c : text)
    word += c == '\'' ? std::string_view("'\\''") : std::string_view(&c, 1);
  return word + "'";
}

std::string set_option(const ParameterInfo& parameter, std::string_view text) {
  return "--set " + shell_word(parameter.name + ("=" + std::string(text)));
}

std::string value_label(const ProgramInfo& program, const ParameterInfo& parameter, std::string_view text,
                        const void* value) {
  if (names_table(parameter, text))
    return quoted_label(text);
  std::string label;
  append_value(label, *parameter.type, value, program.ticks_per_second);
  return label;
}

std::string name_label(std::string_view name) {
  const bool is_plain =
      starts_with_letter(name) && is_made_of_words_and(" _-.", name) && !is_word_for_value(lower_case(name));
  return is_plain ? std::string(name) : quoted_label(name);
}

} // namespace devs
