#include "segment/date_syntax.h"

#include "base/bad_input.h"
#include "segment/scalar_reader.h"

#include <algorithm>
#include <array>
#include <span>

namespace devs {
namespace {

class DateParser {
public:
  explicit DateParser(std::string_view text) : text_(text), rest_(text) {}

  std::optional<WrittenDate> parse() {
    using enum WrittenDate::Form;
    const std::optional<std::chrono::weekday> named_day = weekday();
    const std::string_view start = rest_;
    const Digits first = digits();
    if (!named_day && first.count != 0 && rest_.starts_with(':')) {
      const bool is_clock = clock(first) && rest_.empty() && (!has_seconds_ || has_half_day_);
      return is_clock ? std::optional(written_) : std::nullopt;
    }
    if ((first.count == 0 || !date(first)) && !date_with_month_name(first, start)) {
      if (!named_day || start.find(':') == std::string_view::npos)
        return std::nullopt;
      rest_ = start;
      written_.form = Weekday;
      written_.weekday = *named_day;
    }
    if (written_.form == Weekday || !rest_.empty()) {
      if (!accept('T'))
        accept(',');
      rest_ = trim(rest_);
      if (!clock(digits()) || (written_.form == Weekday ? !rest_.empty() : !offset()) ||
          written_.clock > std::chrono::days(1))
        throw BadInput(cited(text_) + " has a bad time of day; write it as 08:15, 08:15:30.5, 8:15 AM or 08:15+01:00");
    }
    return written_;
  }

private:
  struct Digits {
    unsigned value = 0, count = 0;
  };

  bool accept(char mark) {
    const bool found = rest_.starts_with(mark);
    rest_.remove_prefix(found ? 1 : 0);
    return found;
  }

  Digits digits(unsigned most = 5) {
    Digits number;
    for (; number.count < most && !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9'; rest_.remove_prefix(1))
      number = {(number.value * 10) + (rest_[0] - '0'), number.count + 1};
    return number;
  }

  /// Takes a name, or its first three or more letters, and gives its place.
  std::optional<unsigned> name_among(std::span<const std::string_view> names) {
    constexpr std::size_t fewest_letters = 3;
    if (rest_.size() < fewest_letters || looks_numeric(rest_))
      return std::nullopt;
    const std::string word = lower_case(rest_.substr(0, rest_.find_first_of(" -,.")));
    const auto name = std::ranges::find_if(names, [&](std::string_view each) { return each.starts_with(word); });
    if (word.size() < fewest_letters || name == names.end())
      return std::nullopt;
    rest_.remove_prefix(word.size());
    return name - names.begin();
  }

  /// It may stand before a clock time, or before a date, to which it adds nothing.
  std::optional<std::chrono::weekday> weekday() {
    constexpr auto names =
        std::to_array<std::string_view>({"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"});
    const std::optional<unsigned> number = name_among(names);
    if (!number)
      return std::nullopt;
    accept(',');
    rest_ = trim(rest_);
    return std::chrono::weekday(*number);
  }

  /// `2 Mar 2026`, `2-Mar-2026` or `March 2, 2026`.
  bool date_with_month_name(Digits day, std::string_view start) {
    constexpr auto names =
        std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july", "august",
                                         "september", "october", "november", "december"});
    const auto skip_marks = [&] { rest_.remove_prefix(std::min(rest_.find_first_not_of(" -,."), rest_.size())); };
    rest_ = start.substr(day.count);
    skip_marks();
    const std::optional<unsigned> month = name_among(names);
    if (!month)
      return false;
    skip_marks();
    if (day.count == 0)
      day = digits();
    skip_marks();
    const Digits year = digits();
    if (year.count != 4 || day.count == 0 || day.count > 2)
      return false;
    written_.form = WrittenDate::Form::Date;
    written_.date =
        std::chrono::year(static_cast<int>(year.value)) / std::chrono::month(*month + 1) / std::chrono::day(day.value);
    return true;
  }

  bool date(Digits first) {
    using namespace std::chrono;
    const char mark = rest_.empty() ? ' ' : rest_[0];
    if (mark != '-' && mark != '/' && mark != '.')
      return false;
    accept(mark);
    const Digits second = digits();
    if (second.count == 0 || second.count > 2 || !accept(mark))
      return false;
    const Digits third = digits();
    const bool is_year_first = first.count == 4;
    const auto [years, days] = is_year_first ? std::pair(first, third) : std::pair(third, first);
    if (years.count != 4 || days.count == 0 || days.count > 2)
      throw BadInput(cited(text_) + " is not a date such as 2026-03-02 or 2/3/2026, with four digits for the year");
    written_.form = is_year_first ? WrittenDate::Form::Date : WrittenDate::Form::YearLast;
    written_.date = year(static_cast<int>(years.value)) / month(second.value) / day(days.value);
    return true;
  }

  std::optional<unsigned> sixtieths() {
    const Digits number = digits(2);
    return number.count == 2 && number.value < 60 ? std::optional(number.value) : std::nullopt;
  }

  bool clock(Digits hour) {
    using namespace std::chrono;
    const std::optional<unsigned> minute = accept(':') ? sixtieths() : std::nullopt;
    has_seconds_ = accept(':');
    const std::optional<unsigned> second = has_seconds_ ? sixtieths() : 0;
    if (hour.count == 0 || !minute || !second)
      return false;
    if (has_seconds_ && rest_.starts_with('.')) {
      written_.fraction = rest_.substr(0, rest_.find_first_not_of("0123456789", 1));
      rest_.remove_prefix(written_.fraction.size());
    }
    constexpr std::string_view narrow_space = "\u202F"; // as Windows and browsers write before AM
    rest_ = trim(rest_.substr(rest_.starts_with(narrow_space) ? narrow_space.size() : 0));
    const std::string half = lower_case(rest_.substr(0, 2));
    has_half_day_ = half == "am" || half == "pm";
    if (has_half_day_)
      rest_ = trim(rest_.substr(2));
    written_.clock = (has_half_day_ ? make24(hours(hour.value), half == "pm") : hours(hour.value)) + minutes(*minute) +
                     seconds(*second);
    return written_.fraction != "." && (!has_half_day_ || (hour.value >= 1 && hour.value <= 12));
  }

  bool offset() {
    using namespace std::chrono;
    if (rest_.empty())
      return true;
    if (rest_ == "Z" || rest_ == "UTC") {
      written_.offset = minutes(0);
      return true;
    }
    const bool is_west = accept('-');
    const Digits hour = is_west || accept('+') ? digits(2) : Digits();
    const std::optional<unsigned> minute = accept(':') || !rest_.empty() ? sixtieths() : 0;
    written_.offset = (hours(hour.value) + minutes(minute.value_or(0))) * (is_west ? -1 : 1);
    return hour.count == 2 && hour.value < 24 && minute && rest_.empty();
  }

  std::string_view text_, rest_;
  WrittenDate written_;
  bool has_seconds_ = false, has_half_day_ = false;
};

} // namespace

std::optional<std::chrono::sys_days> WrittenDate::day(DateOrder order) const {
  std::chrono::year_month_day meant = date;
  if (form == Form::YearLast && order == DateOrder::MonthFirst)
    meant = date.year() / std::chrono::month(static_cast<unsigned>(date.day())) /
            std::chrono::day(static_cast<unsigned>(date.month()));
  return meant.ok() ? std::optional<std::chrono::sys_days>(meant) : std::nullopt;
}

std::optional<WrittenDate> read_date(std::string_view text) { return DateParser(text).parse(); }

bool looks_dated(std::string_view text) {
  try {
    return read_date(text).has_value();
  } catch (const BadInput&) {
    return true;
  }
}

} // namespace devs
