#include "segment/scalar_reader.h"

#include "base/bad_input.h"
#include "text/format.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <optional>

namespace devs {

struct TimeUnit {
  std::string_view name;
  int factor, exponent;
};

namespace {

constexpr std::string_view decimal_digits = "0123456789";

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool take_prefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  text.remove_prefix(found ? prefix.size() : 0);
  return found;
}

/// Takes a sign, if there is one, and tells whether it is a minus.
bool take_sign(std::string_view& text) { return !take_prefix(text, "+") && take_prefix(text, "-"); }

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  text.remove_prefix(digits.size());
  return digits;
}

/// `digits` times ten to the `exponent`.
struct Decimal {
  __int128_t digits = 0;
  std::int64_t exponent = 0;
  bool too_long = false; ///< it has more significant digits than any int or time
};

std::int64_t take_exponent(std::string_view& text) {
  std::string_view rest = text;
  if (!take_prefix(rest, "e") && !take_prefix(rest, "E"))
    return 0;
  const bool negative = take_sign(rest);
  std::int64_t size = 0;
  for (const char digit : take_digits(rest)) {
    size = std::min<std::int64_t>((size * 10) + (digit - '0'), INT32_MAX);
    text = rest;
  }
  return negative ? -size : size;
}

std::optional<Decimal> take_decimal(std::string_view& text) {
  const std::string_view whole = take_digits(text);
  const std::string_view fraction = take_prefix(text, ".") ? take_digits(text) : "";
  if (whole.empty() && fraction.empty())
    return std::nullopt;
  constexpr __int128_t most_digits = __int128_t{1} << 100;
  Decimal number{.exponent = take_exponent(text) - std::ssize(fraction)};
  for (const std::string_view part : {whole, fraction})
    for (const char digit : part) {
      if (number.digits < most_digits) {
        number.digits = (number.digits * 10) + (digit - '0');
      } else {
        ++number.exponent;
        number.too_long |= digit != '0';
      }
    }
  return number;
}

/// Nothing if it is not whole. Any value past 2^64 stands for all of them.
std::optional<__int128_t> whole_value(Decimal number) {
  for (; number.exponent > 0 && number.digits != 0 && number.digits <= UINT64_MAX; --number.exponent)
    number.digits *= 10;
  for (; number.exponent < 0 && number.digits != 0; ++number.exponent) {
    if (number.digits % 10 != 0)
      return std::nullopt;
    number.digits /= 10;
  }
  return number.too_long && number.digits <= UINT64_MAX ? std::nullopt : std::optional(number.digits);
}

[[noreturn]] void fail_number(std::string_view text, const char* wanted) {
  if (text.empty())
    throw BadInput(std::string("a value is missing: expected ") + wanted);
  const bool has_comma = looks_numeric(text) && text.find(',') != std::string_view::npos;
  throw BadInput(cited(text) + " is not " + wanted +
                 (has_comma ? "; write numbers with a decimal point and no thousands separators" : ""));
}

constexpr auto time_units = std::to_array<TimeUnit>({{"", 1, 0},
                                                     {"s", 1, 0},
                                                     {"ms", 1, -3},
                                                     {"us", 1, -6},
                                                     {"ns", 1, -9},
                                                     {"ps", 1, -12},
                                                     {"min", 60, 0},
                                                     {"h", 3600, 0},
                                                     {"d", 86400, 0}});

std::optional<Decimal> seconds_with_unit(std::string_view text) {
  std::optional<Decimal> number = take_decimal(text);
  const auto* unit = std::ranges::find(time_units, trim(text), &TimeUnit::name);
  if (!number || unit == time_units.end())
    return std::nullopt;
  number->digits *= unit->factor;
  number->exponent += unit->exponent;
  return number;
}

std::optional<Decimal> seconds_on_clock(std::string_view text) {
  const std::string_view written = text;
  const std::string_view hours = take_digits(text);
  const std::string_view minutes = take_prefix(text, ":") ? take_digits(text) : "";
  if (hours.empty() || hours.size() > 12 || minutes.size() != 2 || minutes >= "60")
    return std::nullopt;
  if (text.empty())
    throw BadInput(cited(written) + " could be hours and minutes or minutes and seconds; write it as h:mm:ss");
  const std::string_view seconds = take_prefix(text, ":") ? take_digits(text) : "";
  const bool only_fraction_is_left = text.empty() || (text[0] == '.' && std::ranges::all_of(text.substr(1), is_digit));
  if (seconds.size() != 2 || seconds >= "60" || !only_fraction_is_left)
    return std::nullopt;
  const std::int64_t whole = (read_int(hours) * 3600) + (read_int(minutes) * 60) + read_int(seconds);
  return seconds_with_unit(std::to_string(whole) + std::string(text));
}

Decimal in_ticks(Decimal seconds, std::int64_t ticks_per_second) {
  for (std::int64_t scale = ticks_per_second; scale > 1; scale /= 10)
    ++seconds.exponent;
  return seconds;
}

Decimal rounded(Decimal number) {
  for (; number.exponent < 0 && number.digits != 0; ++number.exponent)
    number.digits = (number.digits + (number.exponent == -1 ? 5 : 0)) / 10;
  return number;
}

Time exact_ticks(Decimal ticks, std::string_view text, std::int64_t ticks_per_second) {
  const std::optional<__int128_t> size = whole_value(ticks);
  if (size && *size < infinity)
    return static_cast<Time>(*size);
  std::string problem = size ? " is past the last tick, at " : " is not a whole number of ticks of ";
  append_time(problem, size ? infinity - 1 : 1, ticks_per_second);
  throw BadInput(cited(text) + problem + " s");
}

bool is_infinity(std::string_view text) {
  return !looks_numeric(text) && (lower_case(text) == "inf" || lower_case(text) == "infinity");
}

} // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view no_break_space = "\u00A0";
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; };
  while (!text.empty() && (is_space(text.front()) || text.starts_with(no_break_space)))
    text.remove_prefix(is_space(text.front()) ? 1 : no_break_space.size());
  while (!text.empty() && (is_space(text.back()) || text.ends_with(no_break_space)))
    text.remove_suffix(is_space(text.back()) ? 1 : no_break_space.size());
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered)
    if (letter >= 'A' && letter <= 'Z')
      letter += 'a' - 'A';
  return lowered;
}

bool looks_numeric(std::string_view text) {
  take_sign(text);
  take_prefix(text, ".");
  return !text.empty() && is_digit(text.front());
}

bool could_group_thousands(std::string_view text, char mark) {
  take_sign(text);
  const std::string_view lead = take_digits(text);
  return !lead.empty() && lead.size() <= 3 && lead.front() != '0' && take_prefix(text, {&mark, 1}) &&
         take_digits(text).size() == 3;
}

bool read_bool(std::string_view text) {
  const std::string word = lower_case(text); // spreadsheets write TRUE
  if (word != "true" && word != "false")
    fail_number(text, "true or false");
  return word == "true";
}

std::int64_t read_int(std::string_view text) {
  std::string_view rest = text;
  const bool negative = take_sign(rest);
  const std::optional<Decimal> number = take_decimal(rest);
  const std::optional<__int128_t> size = number && rest.empty() ? whole_value(*number) : std::nullopt;
  if (!size)
    fail_number(text, "an int");
  if (text.ends_with(".000") && could_group_thousands(text, '.'))
    throw BadInput(cited(text) + " could have a decimal point or a thousands separator; write the int without either");
  const __int128_t value = negative ? -*size : *size;
  if (value < INT64_MIN || value > INT64_MAX)
    throw BadInput(cited(text) + " is too large for an int");
  return static_cast<std::int64_t>(value);
}

double read_real(std::string_view text) {
  const std::string_view number = text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
  double value = 0;
  const auto [end, error] = std::from_chars(number.begin(), number.end(), value);
  if (error == std::errc::invalid_argument || end != number.end())
    fail_number(text, "a real");
  if (error != std::errc())
    throw BadInput(cited(text) + " is too large or too small for a real");
  return value;
}

Time read_time(std::string_view text, std::int64_t ticks_per_second) {
  std::string_view rest = text;
  const bool negative = take_sign(rest);
  if (!negative && is_infinity(rest))
    return infinity;
  const std::optional<Decimal> seconds =
      rest.find(':') == std::string_view::npos ? seconds_with_unit(rest) : seconds_on_clock(rest);
  if (!seconds)
    fail_number(text, "a time such as 2.5, 250ms, 3min or 00:01:30");
  return exact_ticks(in_ticks(*seconds, ticks_per_second), text, ticks_per_second) * (negative ? -1 : 1);
}

const TimeUnit& seconds_unit() { return time_units[1]; }

const TimeUnit* time_unit_called(std::string_view name) {
  constexpr auto spellings = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"sec", "s"}, {"second", "s"}, {"min", "min"}, {"minute", "min"}, {"hr", "h"}, {"hour", "h"}, {"day", "d"}});
  std::string word = lower_case(name);
  for (const auto& [spelling, symbol] : spellings)
    if (word == spelling || word == std::string(spelling) + "s")
      word = symbol;
  const auto* unit = std::ranges::find(time_units, word, &TimeUnit::name);
  return word.empty() || unit == time_units.end() ? nullptr : unit;
}

std::optional<Time> read_time_in(const TimeUnit& unit, std::string_view text, std::int64_t ticks_per_second) {
  std::string_view rest = text;
  const bool negative = take_sign(rest);
  const std::optional<Decimal> number = take_decimal(rest);
  if (!number || !rest.empty())
    return std::nullopt;
  const Decimal seconds{.digits = number->digits * unit.factor, .exponent = number->exponent + unit.exponent};
  return exact_ticks(rounded(in_ticks(seconds, ticks_per_second)), text, ticks_per_second) * (negative ? -1 : 1);
}

std::uint64_t read_word(std::string_view text, TypeKind kind, std::int64_t ticks_per_second) {
  if (kind == TypeKind::Real)
    return std::bit_cast<std::uint64_t>(read_real(text));
  if (kind == TypeKind::Bool)
    return read_bool(text) ? 1 : 0;
  return kind == TypeKind::Time ? read_time(text, ticks_per_second) : read_int(text);
}

std::string with_decimal_point(std::string_view text) {
  std::string number(text);
  const std::size_t comma = number.find(',');
  if (comma == std::string::npos || number.find_first_of(".,") != number.find_last_of(".,") ||
      number.find_first_of(decimal_digits, comma) != comma + 1)
    return number;
  if (could_group_thousands(text, ','))
    throw BadInput(cited(text) + " could have a decimal comma or a thousands separator; write a decimal point or none");
  number[comma] = '.';
  return number;
}

} // namespace devs
