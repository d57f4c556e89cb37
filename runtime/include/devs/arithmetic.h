#pragma once

// The language's arithmetic, shared by simulators and by the compiler's evaluation of constants.
// Divisors that are ints or times have been checked for zero by the caller.

#include <cstdint>

namespace devs {

/// A number of ticks. The greatest value is `inf`; the least is not a time, so that every time can be negated.
using Time = std::int64_t;
inline constexpr Time infinity = INT64_MAX;

enum class Trouble : std::uint8_t {
  None,
  PastLastTick, ///< no fault: the value is `inf` only because time has an end
  IntOverflow,
  TimeOverflow,
  UndefinedTime,
  BadShift,
};

struct Outcome {
  std::int64_t value = 0;
  Trouble trouble = Trouble::None;
};

inline Outcome int_or_overflow(std::int64_t value, bool overflowed) {
  return {value, overflowed ? Trouble::IntOverflow : Trouble::None};
}

inline Outcome int_add(std::int64_t a, std::int64_t b) {
  std::int64_t sum = 0;
  const bool overflowed = __builtin_add_overflow(a, b, &sum);
  return int_or_overflow(sum, overflowed);
}

inline Outcome int_subtract(std::int64_t a, std::int64_t b) {
  std::int64_t difference = 0;
  const bool overflowed = __builtin_sub_overflow(a, b, &difference);
  return int_or_overflow(difference, overflowed);
}

inline Outcome int_multiply(std::int64_t a, std::int64_t b) {
  std::int64_t product = 0;
  const bool overflowed = __builtin_mul_overflow(a, b, &product);
  return int_or_overflow(product, overflowed);
}

inline Outcome int_abs(std::int64_t a) { return a < 0 ? int_subtract(0, a) : Outcome{a}; }

inline Outcome int_floor_divide(std::int64_t a, std::int64_t b) {
  if (b == -1)
    return int_subtract(0, a);
  return {(a / b) - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0)};
}

inline std::int64_t int_modulo(std::int64_t a, std::int64_t b) {
  if (a >= 0 && a < b) // the usual case when indices wrap round, and far quicker than dividing
    return a;
  const std::int64_t rest = b == -1 ? 0 : a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

inline Outcome shift_left(std::int64_t a, std::int64_t by) {
  if (by < 0 || by > 63)
    return {by, Trouble::BadShift};
  return {static_cast<std::int64_t>(static_cast<std::uint64_t>(a) << by)};
}

inline Outcome shift_right(std::int64_t a, std::int64_t by) {
  return by < 0 || by > 63 ? Outcome{by, Trouble::BadShift} : Outcome{a >> by};
}

/// For a real that `floor`, `ceil` or `round` has made whole.
inline Outcome real_to_int(double whole) {
  if (whole >= -0x1p63 && whole < 0x1p63)
    return {static_cast<std::int64_t>(whole)};
  return {0, Trouble::IntOverflow};
}

inline double real_modulo(double a, double b) {
  const double rest = __builtin_fmod(a, b);
  if (rest == 0)
    return __builtin_copysign(0.0, b);
  return (rest < 0) != (b < 0) ? rest + b : rest;
}

/// Of equal or unordered operands these give the first, as Python does.
inline double real_min(double a, double b) { return b < a ? b : a; }
inline double real_max(double a, double b) { return b > a ? b : a; }

inline Outcome finite_time(Outcome ticks) {
  const bool overflowed = ticks.trouble != Trouble::None || ticks.value == infinity || ticks.value <= -infinity;
  return {ticks.value, overflowed ? Trouble::TimeOverflow : Trouble::None};
}

inline Outcome infinite_if(bool defined) { return {infinity, defined ? Trouble::None : Trouble::UndefinedTime}; }

inline Outcome time_add(Time a, Time b) {
  return a == infinity || b == infinity ? Outcome{infinity} : finite_time(int_add(a, b));
}

inline Outcome time_subtract(Time a, Time b) {
  return a == infinity || b == infinity ? infinite_if(b != infinity) : finite_time(int_subtract(a, b));
}

inline Outcome time_modulo(Time a, Time b) {
  return a == infinity || b == infinity ? infinite_if(false) : Outcome{int_modulo(a, b)};
}

/// For ticks from 0 to below 2^63. Adding a whole half would round up what is just below one half.
inline Time round_positive_to_tick(double ticks) { return static_cast<Time>(ticks + 0x1.fffffffffffffp-2); }

/// The nearest tick, with halves away from zero.
inline Outcome round_to_tick(double ticks) {
  if (ticks >= 0 && ticks < 0x1p63) [[likely]]
    return {round_positive_to_tick(ticks)};
  if (ticks < 0 && ticks > -0x1p63)
    return {-round_positive_to_tick(-ticks)};
  if (ticks > 0)
    return {infinity, Trouble::PastLastTick};
  return {0, __builtin_isfinite(ticks) ? Trouble::TimeOverflow : Trouble::UndefinedTime};
}

inline Outcome time_times_int(Time t, std::int64_t n) {
  return t == infinity ? infinite_if(n > 0) : finite_time(int_multiply(t, n));
}

inline Outcome time_times_real(Time t, double x) {
  return t == infinity ? infinite_if(x > 0) : round_to_tick(static_cast<double>(t) * x);
}

inline Outcome time_over_int(Time t, std::int64_t n) {
  if (t == infinity)
    return infinite_if(n > 0);
  const auto magnitude = [](std::int64_t v) {
    return v < 0 ? 0 - static_cast<std::uint64_t>(v) : static_cast<std::uint64_t>(v);
  };
  const auto quotient = static_cast<std::int64_t>((magnitude(t) + (magnitude(n) / 2)) / magnitude(n));
  return {(t < 0) != (n < 0) ? -quotient : quotient};
}

inline Outcome time_over_real(Time t, double x) {
  if (t == infinity)
    return infinite_if(__builtin_isfinite(x) && __builtin_copysign(1.0, x) > 0);
  return round_to_tick(static_cast<double>(t) / x);
}

/// `a / b` is undefined where it would be NaN or a negative infinity.
inline bool time_ratio_is_defined(Time a, Time b) { return a != infinity || (b > 0 && b != infinity); }

inline double ticks_as_real(Time t) { return t == infinity ? __builtin_inf() : static_cast<double>(t); }

inline double time_ratio(Time a, Time b) { return ticks_as_real(a) / ticks_as_real(b); }

} // namespace devs
