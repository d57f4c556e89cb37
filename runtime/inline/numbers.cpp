// The checked arithmetic.

#include "devs/arithmetic.h"
#include "devs/calls.h"
#include "kernel/context.h"
#include "support/checked.h"

namespace devs {
namespace {

[[gnu::always_inline]] inline std::int64_t shifted(Context* context, const Site* site, Outcome outcome) {
  if (outcome.trouble != Trouble::None) [[unlikely]]
    devs_fail(context, site, Rule::Shift, outcome.value, 0, 0);
  return outcome.value;
}

/// Whether both are from 0 to half of the last tick, so that their sum and difference need no check.
bool are_ordinary(Time a, Time b) { return static_cast<std::uint64_t>(a | b) >> 62 == 0; }

} // namespace

using Int = std::int64_t;

extern "C" {

Int devs_int_add(Context* c, const Site* s, Int a, Int b) { return checked(c, s, int_add(a, b)); }
Int devs_int_subtract(Context* c, const Site* s, Int a, Int b) { return checked(c, s, int_subtract(a, b)); }
Int devs_int_multiply(Context* c, const Site* s, Int a, Int b) { return checked(c, s, int_multiply(a, b)); }
Int devs_int_floor_divide(Context* c, const Site* s, Int a, Int b) { return checked(c, s, int_floor_divide(a, b)); }
Int devs_int_modulo(Int a, Int b) { return int_modulo(a, b); }
Int devs_int_abs(Context* c, const Site* s, Int a) { return checked(c, s, int_abs(a)); }
Int devs_shift_left(Context* c, const Site* s, Int a, Int by) { return shifted(c, s, shift_left(a, by)); }
Int devs_shift_right(Context* c, const Site* s, Int a, Int by) { return shifted(c, s, shift_right(a, by)); }
Int devs_real_to_int(Context* c, const Site* s, double whole) { return checked(c, s, real_to_int(whole)); }
double devs_real_min(double a, double b) { return real_min(a, b); }
double devs_real_max(double a, double b) { return real_max(a, b); }

Time devs_time_add(Context* c, const Site* s, Time a, Time b) {
  if (are_ordinary(a, b)) [[likely]]
    return a + b;
  return a == infinity || b == infinity ? infinity : devs_add_far_times(c, s, a, b);
}

Time devs_time_subtract(Context* c, const Site* s, Time a, Time b) {
  if (are_ordinary(a, b)) [[likely]]
    return a - b;
  return a == infinity && b != infinity ? infinity : devs_subtract_far_times(c, s, a, b);
}

Time devs_time_modulo(Context* c, const Site* s, Time a, Time b) { return checked(c, s, time_modulo(a, b)); }
Time devs_time_times_int(Context* c, const Site* s, Time t, Int n) { return checked(c, s, time_times_int(t, n)); }
Time devs_time_times_real(Context* c, const Site* s, Time t, double x) { return checked(c, s, time_times_real(t, x)); }
Time devs_time_over_int(Context* c, const Site* s, Time t, Int n) { return checked(c, s, time_over_int(t, n)); }
Time devs_time_over_real(Context* c, const Site* s, Time t, double x) { return checked(c, s, time_over_real(t, x)); }

double devs_seconds(Time time, Time ticks_per_second) { return time_ratio(time, ticks_per_second); }

double devs_time_ratio(Context* context, const Site* site, Time a, Time b) {
  if (!time_ratio_is_defined(a, b)) [[unlikely]]
    devs_fail_arithmetic(context, site, Trouble::UndefinedTime);
  return time_ratio(a, b);
}

} // extern "C"
} // namespace devs
