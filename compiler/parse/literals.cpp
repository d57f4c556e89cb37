#include "parse/literals.h"

#include "parse/codes.h"
#include "source/unicode.h"

#include <array>
#include <charconv>
#include <fmt/core.h>

namespace devsc::parse {
namespace {

/// In the order of `syntax::TimeUnit`.
constexpr auto unit_names = std::to_array<std::string_view>({"ps", "ns", "us", "ms", "s", "min", "h", "d"});

constexpr std::string_view decimal_digits = "0123456789";

/// How much of a number token is the number itself.
std::size_t digits_size(std::string_view text) {
  const std::size_t mantissa = std::min(text.find_first_not_of("0123456789."), text.size());
  std::string_view rest = text.substr(mantissa);
  if (!rest.starts_with('e') && !rest.starts_with('E'))
    return mantissa;
  rest.remove_prefix(rest.substr(1).starts_with('-') || rest.substr(1).starts_with('+') ? 2 : 1);
  const std::size_t exponent = std::min(rest.find_first_not_of(decimal_digits), rest.size());
  return exponent == 0 ? mantissa : text.size() - rest.size() + exponent;
}

void report_suffix(const Token& token, std::string_view suffix, Reporter& reporter) {
  if (suffix.starts_with('_') || suffix.starts_with('x') ||
      suffix.find_first_of("0123456789.") != std::string_view::npos)
    reporter.error(codes::bad_number, token.span, fmt::format("`{}` is not a number", token.text))
        .with_help("numbers are decimal, with no separators and at most one unit; a name cannot start with a digit");
  else
    reporter.error(codes::bad_number, token.span, fmt::format("`{}` is not a unit of time", suffix))
        .with_help("the units are ps, ns, us, ms, s, min, h and d");
}

constexpr std::size_t unicode_escape_size = 6;

/// The value of a leading `\uXXXX`.
std::optional<char32_t> utf16_unit(std::string_view text) {
  if (!text.starts_with("\\u") || text.size() < unicode_escape_size)
    return std::nullopt;
  std::uint32_t value = 0;
  const std::string_view digits = text.substr(2, 4);
  if (std::from_chars(digits.begin(), digits.end(), value, 16).ptr != digits.end())
    return std::nullopt;
  return value;
}

/// The character that a leading escape stands for, and the size of the escape.
std::optional<source::CodePoint> read_escape(std::string_view text) {
  constexpr std::string_view letters = R"("\/bfnrt)";
  constexpr std::u32string_view meanings = U"\"\\/\b\f\n\r\t";
  if (const std::size_t simple = letters.find(text[1]); simple != std::string_view::npos)
    return source::CodePoint{meanings[simple], 2};
  const auto first = utf16_unit(text);
  if (!first)
    return std::nullopt;
  if (*first < 0xD800 || *first > 0xDFFF)
    return source::CodePoint{*first, unicode_escape_size};
  const char32_t second = utf16_unit(text.substr(unicode_escape_size)).value_or(0);
  if (*first >= 0xDC00 || second < 0xDC00 || second > 0xDFFF)
    return std::nullopt;
  return source::CodePoint{0x10000 + ((*first - 0xD800) << 10U) + (second - 0xDC00), 2 * unicode_escape_size};
}

void report_escape(std::string_view text, source::Span span, Reporter& reporter) {
  if (text[1] == 'u')
    reporter.error(codes::bad_escape, span, "`\\u` needs four hexadecimal digits that name a character")
        .with_help(R"(write `\u00e9`, a surrogate pair such as `\ud83d\ude00`, or the character itself)");
  else
    reporter.error(codes::bad_escape, span, fmt::format("unknown escape `{}`", text.substr(0, span.end - span.begin)))
        .with_help(R"(write `\\` for a backslash; the other escapes are \" \/ \b \f \n \r \t and \uXXXX)");
}

} // namespace

std::optional<syntax::TimeUnit> unit_named(std::string_view name) {
  const auto* found = std::ranges::find(unit_names, name);
  if (found == unit_names.end())
    return std::nullopt;
  return static_cast<syntax::TimeUnit>(found - unit_names.begin());
}

std::optional<syntax::NumberLiteral> read_number(const Token& token, Reporter& reporter) {
  const std::string_view digits = token.text.substr(0, digits_size(token.text));
  const std::string_view suffix = token.text.substr(digits.size());
  if (digits.starts_with('.') || digits.ends_with('.')) {
    const std::string mended = digits.starts_with('.') ? fmt::format("0{}", token.text) : fmt::format("{}0", digits);
    reporter.error(codes::bad_number, token.span, "a point needs digits on both sides")
        .with_fix(fmt::format("write `{}`", mended), token.span, mended);
    return std::nullopt;
  }
  const auto unit = unit_named(suffix);
  if (!suffix.empty() && !unit) {
    report_suffix(token, suffix, reporter);
    return std::nullopt;
  }
  return syntax::NumberLiteral{std::string(digits), digits.find_first_not_of(decimal_digits) != std::string_view::npos,
                               unit};
}

std::string read_string(const Token& token, Reporter& reporter) {
  std::string value;
  for (std::uint32_t at = 1; at + 1 < token.text.size();) {
    const std::string_view rest = token.text.substr(at);
    if (!rest.starts_with('\\')) {
      value += token.text[at++];
    } else if (const auto escape = read_escape(rest)) {
      source::append_utf8(value, escape->value);
      at += escape->size;
    } else {
      const std::uint32_t begin = token.span.begin + at;
      at += 1 + source::decode_or_replace(rest.substr(1)).size;
      report_escape(rest, {token.span.file, begin, token.span.begin + at}, reporter);
    }
  }
  return value;
}

} // namespace devsc::parse
