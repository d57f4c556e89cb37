#include "segment/calendar.h"

#include "base/bad_input.h"
#include "devs/natives.h"
#include "segment/scalar_reader.h"

#include <array>
#include <cstdio>

namespace devs {

void Calendar::start(const std::optional<std::string>& epoch, std::optional<DateOrder> order) {
  given_order_ = order;
  if (!epoch)
    return;
  try {
    const std::optional<WrittenDate> written = read_date(trim(*epoch));
    if (!written || written->form == WrittenDate::Form::Clock || written->form == WrittenDate::Form::Weekday ||
        written->fraction.find_first_not_of(".0") != std::string_view::npos)
      throw BadInput(cited(*epoch) + " is not a date such as 2026-03-02 or 2026-03-02T06:00, in whole seconds");
    is_epoch_given_ = is_settled_ = true;
    epoch_ = moment_of(*written, *epoch, order_of(*written, *epoch, option("--epoch")));
    is_settled_ = false;
  } catch (const BadInput& error) {
    throw BadInput(std::string("--epoch: ") + error.what());
  }
}

Calendar::Column& Calendar::column(const std::string& file, std::size_t number) {
  return columns_.try_emplace({file, number}, Column{.is_in_file = true}).first->second;
}

Time Calendar::read(std::string_view text, std::int64_t ticks_per_second, Column& column) {
  const std::optional<WrittenDate> written = read_date(text);
  if (!written)
    return read_time(text, ticks_per_second);
  const std::chrono::seconds whole = since_epoch(*written, text, column);
  __int128_t ticks = __int128_t{whole.count()} * ticks_per_second;
  if (!written->fraction.empty())
    ticks += read_time_in(seconds_unit(), written->fraction, ticks_per_second).value_or(0);
  if ((ticks >= infinity || ticks <= -infinity) && !has_guessed_)
    throw BadInput(cited(text) + " is further from time 0, " + epoch_text() +
                   ", than the last tick; give the model a coarser `resolution`");
  return static_cast<Time>(ticks);
}

std::chrono::seconds Calendar::since_epoch(const WrittenDate& written, std::string_view text, Column& column) {
  using namespace std::chrono;
  const bool is_clock = written.form == WrittenDate::Form::Clock;
  std::optional<sys_seconds> moment;
  if (!is_clock && written.form != WrittenDate::Form::Weekday) {
    const DateOrder order = order_of(written, text, column);
    moment = moment_of(written, text, order);
    const bool is_sure = written.form == WrittenDate::Form::Date || given_order_ || column.order ||
                         written.day(DateOrder::DayFirst) == written.day(DateOrder::MonthFirst);
    if (column.is_in_file && is_sure)
      include(*moment);
  }
  if (!epoch_ && is_settled_)
    throw BadInput(cited(text) + (is_clock ? " could be hours and minutes or minutes and seconds; write it as h:mm:ss, "
                                             "or give the date of time 0 with --epoch"
                                           : " needs the date of time 0; give it with --epoch"));
  has_guessed_ |= !epoch_;
  has_used_epoch_ = true;
  if (is_clock)
    return written.clock;
  const sys_seconds start = epoch_.value_or(sys_seconds());
  if (moment)
    return *moment - start;
  const sys_days first_day = floor<days>(start);
  const seconds wait = first_day + (written.weekday - weekday(first_day)) + written.clock - start;
  return wait < 0s ? wait + weeks(1) : wait;
}

DateOrder Calendar::order_of(const WrittenDate& written, std::string_view text, Column& column) {
  using enum DateOrder;
  if (given_order_ || written.form == WrittenDate::Form::Date)
    return given_order_.value_or(DayFirst);
  const auto day_first = written.day(DayFirst), month_first = written.day(MonthFirst);
  if (day_first.has_value() != month_first.has_value()) {
    const DateOrder only = day_first ? DayFirst : MonthFirst;
    if (!column.order)
      std::tie(column.order, column.telling_date) = std::pair(only, cited(text));
    if (column.order != only)
      throw BadInput(cited(text) + " and " + column.telling_date + " have the day and the month in different orders");
    if (may_start_afresh_ && !is_settled_ && !column.earliest.empty()) {
      column.earliest.clear();
      has_guessed_ = has_used_epoch_ = false;
      throw FreshStart();
    }
  }
  if (column.order || day_first == month_first)
    return column.order.value_or(DayFirst);
  if (is_settled_)
    throw BadInput(cited(text) + " could have the day or the month first; say which with --dates dmy or --dates mdy");
  has_guessed_ = true;
  for (const DateOrder order : {DayFirst, MonthFirst}) {
    const std::chrono::sys_seconds moment = moment_of(written, text, order);
    std::chrono::sys_seconds& earliest = column.earliest.try_emplace(order, moment).first->second;
    earliest = std::min(earliest, moment);
  }
  return DayFirst;
}

std::chrono::sys_seconds Calendar::moment_of(const WrittenDate& written, std::string_view text, DateOrder order) {
  const std::optional<std::chrono::sys_days> day = written.day(order);
  if (!day)
    throw BadInput(cited(text) + " is not a day of the calendar" +
                   (given_order_ && written.form == WrittenDate::Form::YearLast ? ", in the order of --dates" : ""));
  if (!written.offset)
    return *day + written.clock;
  offset_ = offset_.value_or(*written.offset);
  return *day + written.clock - *written.offset + *offset_;
}

void Calendar::include(std::chrono::sys_seconds moment) {
  if (is_epoch_given_ || is_settled_ || (epoch_ && *epoch_ <= moment))
    return;
  has_guessed_ |= has_used_epoch_;
  epoch_ = std::chrono::floor<std::chrono::days>(moment);
}

void Calendar::settle() {
  for (const auto& [place, column] : columns_)
    if (column.is_in_file && !column.earliest.empty())
      include(column.earliest.at(column.order.value_or(DateOrder::DayFirst)));
  is_settled_ = true;
  has_guessed_ = false;
}

std::string Calendar::epoch_text() const {
  std::array<char, 48> offset{};
  if (offset_)
    std::snprintf(offset.data(), offset.size(), "%c%02ld:%02ld", offset_->count() < 0 ? '-' : '+',
                  std::abs(offset_->count()) / 60, std::abs(offset_->count()) % 60);
  return natives::date_text({.ticks = 0, .ticks_per_second = 1, .epoch = epoch_seconds(epoch_)}) + offset.data();
}

} // namespace devs
