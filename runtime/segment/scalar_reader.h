#pragma once

// Each reader takes the whole of a trimmed text, and throws BadInput with the cause.

#include "devs/arithmetic.h"
#include "devs/type_info.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace devs {

/// Without the spaces, tabs, line ends and no-break spaces around it.
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);

bool read_bool(std::string_view text);
/// Also `1e6` and `3.0`.
std::int64_t read_int(std::string_view text);
double read_real(std::string_view text);
/// Exactly, from seconds (`1.5`, `1e3`), a number with a unit, `h:mm:ss` or `inf`.
Time read_time(std::string_view text, std::int64_t ticks_per_second);
struct TimeUnit;
const TimeUnit& seconds_unit();
/// From `min`, `minutes` or the like; null for any other word.
const TimeUnit* time_unit_called(std::string_view name);
/// A plain number of this unit, to the nearest tick. Nothing for any other text.
std::optional<Time> read_time_in(const TimeUnit& unit, std::string_view text, std::int64_t ticks_per_second);
/// A bool, int, real or time, held as a distribution holds it.
std::uint64_t read_word(std::string_view text, TypeKind kind, std::int64_t ticks_per_second);

/// Whether the text starts as a number does.
bool looks_numeric(std::string_view text);

/// Whether the first `mark` in the text could separate thousands, as in 12,500.
bool could_group_thousands(std::string_view text, char mark);

/// The number with a point for its decimal comma, if it has one. `1,500` could be either of two numbers, and throws.
std::string with_decimal_point(std::string_view text);

} // namespace devs
