// The checked arithmetic and the commonest draws.

#include "devs/arithmetic.h"
#include "kernel/support.h"
#include "random/distribution.h"
#include "random/samplers.h"

#include <bit>

namespace devs {
namespace {

[[gnu::always_inline]] inline std::int64_t checked(Context* context, const Site* site, Outcome outcome) {
  if (outcome.trouble != Trouble::None) [[unlikely]] {
    if (outcome.trouble != Trouble::PastLastTick)
      devs_fail_arithmetic(context, site, outcome.trouble);
    context->passed_last_tick = true;
  }
  return outcome.value;
}

[[gnu::always_inline]] inline std::int64_t shifted(Context* context, const Site* site, Outcome outcome) {
  if (outcome.trouble != Trouble::None) [[unlikely]]
    devs_fail(context, site, Rule::Shift, outcome.value, 0, 0);
  return outcome.value;
}

/// Whether both are from 0 to half of the last tick, so that their sum and difference need no check.
bool are_ordinary(Time a, Time b) { return static_cast<std::uint64_t>(a | b) >> 62 == 0; }

/// No exponential draw is a thousand times its mean, so one with such a mean is a finite time.
bool is_ordinary_mean(Time mean) { return mean > 0 && mean < (infinity >> 10); }

[[gnu::always_inline]] inline Time exponential_time(Stream& stream, Time mean) {
  return round_positive_to_tick(static_cast<double>(mean) * standard_exponential(stream));
}

std::uint64_t word_of(double real) { return std::bit_cast<std::uint64_t>(real); }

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

std::uint64_t devs_draw(Context* context, Stream* stream, const Block* distribution) {
  if (!distribution)
    return 0;
  const auto& known = *reinterpret_cast<const Distribution*>(distribution->entries());
  if (known.kind == DistKind::Exponential && known.result == TypeKind::Time &&
      is_ordinary_mean(static_cast<Time>(known.a)))
    return exponential_time(*stream, static_cast<Time>(known.a));
  if (known.kind == DistKind::Constant)
    return known.a;
  const Drawn drawn = sample(known, *stream);
  if (drawn.past_last_tick) [[unlikely]]
    context->passed_last_tick = true;
  return drawn.word;
}

// Each of these leaves unusual parameters, good or bad, to the general sampler, which gives the same numbers.

Time devs_draw_exponential_time(Context* context, Stream* stream, const Site* site, Time mean) {
  if (!is_ordinary_mean(mean)) [[unlikely]]
    return static_cast<Time>(devs_draw_from(context, stream, site, DistKind::Exponential, TypeKind::Time, mean, 0, 0));
  return exponential_time(*stream, mean);
}

Int devs_draw_uniform_int(Context* context, Stream* stream, const Site* site, Int low, Int high) {
  if (low > high) [[unlikely]]
    return static_cast<Int>(devs_draw_from(context, stream, site, DistKind::UniformInt, TypeKind::Int, low, high, 0));
  return uniform_int(*stream, low, high);
}

bool devs_draw_bernoulli(Context* context, Stream* stream, const Site* site, double p) {
  if (!(p >= 0 && p <= 1)) [[unlikely]]
    return devs_draw_from(context, stream, site, DistKind::Bernoulli, TypeKind::Bool, word_of(p), 0, 0) != 0;
  return unit_uniform(*stream) < p;
}

} // extern "C"
} // namespace devs
