#include "devs/natives.h"

#include <array>
#include <chrono>
#include <cstdio>

namespace devs {
namespace {

/// What a calendar and a clock show at a moment.
struct Dial {
  std::chrono::sys_days day;
  std::chrono::seconds into_day;
  std::int64_t ticks; ///< into that second
};

Dial dial_at(const natives::Moment& moment) {
  using namespace std::chrono;
  if (moment.ticks == INT64_MAX)
    throw natives::Refusal("`inf` has no date or time of day");
  const std::int64_t rest = moment.ticks % moment.ticks_per_second;
  const seconds whole((moment.ticks / moment.ticks_per_second) - (rest < 0 ? 1 : 0));
  if (constexpr years furthest(20'000); whole > furthest || whole < -furthest)
    throw natives::Refusal("a date must be within 20,000 years of time 0");
  constexpr sys_days a_monday = 2024y / January / Monday[1];
  const sys_seconds second = (moment.epoch ? sys_seconds(seconds(*moment.epoch)) : a_monday) + whole;
  const sys_days day = floor<days>(second);
  return {day, second - day, rest < 0 ? rest + moment.ticks_per_second : rest};
}

} // namespace

std::int64_t natives::weekday(Moment t) { return std::chrono::weekday(dial_at(t).day).iso_encoding() - 1; }

natives::Duration natives::time_of_day(Moment t) {
  const Dial dial = dial_at(t);
  return Duration{(dial.into_day.count() * t.ticks_per_second) + dial.ticks};
}

std::string natives::date_text(Moment t) {
  const Dial dial = dial_at(t);
  const std::chrono::year_month_day date(dial.day);
  const std::chrono::hh_mm_ss clock(dial.into_day);
  std::array<char, 40> part{};
  std::snprintf(part.data(), part.size(), "%04d-%02u-%02u", static_cast<int>(date.year()),
                static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
  constexpr std::array names{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};
  std::string text = t.epoch ? part.data() : names.at(weekday(t));
  std::snprintf(part.data(), part.size(), " %02ld:%02ld:%02ld", clock.hours().count(), clock.minutes().count(),
                clock.seconds().count());
  text += part.data();
  if (dial.ticks != 0) {
    const std::string digits = std::to_string(t.ticks_per_second + dial.ticks); // a 1, and then the fraction
    text += "." + digits.substr(1, digits.find_last_not_of('0'));
  }
  return text;
}

} // namespace devs
