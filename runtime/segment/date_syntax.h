#pragma once

// The ways of writing a date, a clock time and a weekday. What they mean in a run is for segment/calendar.h.

#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

namespace devs {

enum class DateOrder : std::uint8_t { DayFirst, MonthFirst };

struct WrittenDate {
  enum class Form : std::uint8_t {
    Clock,    ///< `08:15`, `8:15:30 PM`
    Weekday,  ///< `Mon 08:15`
    Date,     ///< `2026-03-02`
    YearLast, ///< `2/3/2026`, which is held as if the day came first
  };

  Form form = Form::Clock;
  std::chrono::year_month_day date{};
  std::chrono::weekday weekday{};
  std::chrono::seconds clock{};
  std::string_view fraction; ///< of a second, with its point
  std::optional<std::chrono::minutes> offset;

  /// Nothing if the calendar has no such day.
  std::optional<std::chrono::sys_days> day(DateOrder order) const;
};

/// Nothing for any other text, such as `90`, `3min` or `00:01:30`. Throws BadInput for a date that goes wrong.
std::optional<WrittenDate> read_date(std::string_view text);

/// Whether the text is, or starts as, what `read_date` reads.
bool looks_dated(std::string_view text);

} // namespace devs
