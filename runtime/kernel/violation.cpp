#include "kernel/violation.h"

#include "kernel/ranges.h"
#include "text/format.h"

namespace devs {

std::string of_subject(const Site& site) { return *site.subject == '\0' ? "" : std::string(" of ") + site.subject; }

std::string explain(Rule rule, const Site& site, std::int64_t a, std::int64_t b, std::int64_t c,
                    std::int64_t ticks_per_second) {
  const std::string subject = site.subject;
  const auto seconds = [&](Time time) {
    std::string text;
    append_time(text, time, ticks_per_second);
    return time == infinity ? text : text + " s";
  };
  switch (rule) {
  case Rule::Range:
    return outside_range(a, {.low = b, .high = c}) + of_subject(site);
  case Rule::ListIndex:
    return "index " + std::to_string(a) + " is outside a list of length " + std::to_string(b);
  case Rule::ArrayIndex:
    return "index " + std::to_string(a) + " is outside " + subject +
           (c == 0 ? ", which is empty" : ", whose indices are " + range_text({.low = b, .high = b + (c - 1)}));
  case Rule::Empty:
    return "the " + subject + " is empty, so there is nothing to take or read";
  case Rule::DivisionByZero:
    return "division by zero";
  case Rule::IntOverflow:
    return "int overflow: the result is not a whole number that fits in 64 bits";
  case Rule::TimeOverflow:
    return "time overflow: the result is further from 0 than the last tick, " + seconds(infinity - 1);
  case Rule::UndefinedTime:
    return "undefined time: the result would be NaN or a negative infinity";
  case Rule::Shift:
    return "a shift by " + std::to_string(a) + " is outside 0..63";
  case Rule::NanKey:
    return "NaN cannot be a key";
  case Rule::Requires:
    return "the parameters do not meet `requires`";
  case Rule::Invariant:
    return "the invariant is false";
  case Rule::NegativeLifespan:
    return "ta is negative: " + seconds(a);
  case Rule::FirstElapsed:
    return "the first elapsed time, " + seconds(a) + ", must be finite and from 0 to ta, " + seconds(b);
  case Rule::Delay:
    return "the delay must be positive, but is " + seconds(a);
  case Rule::NegativeSize:
    break;
  }
  return "the size of " + subject + " is negative: " + std::to_string(a);
}

} // namespace devs
