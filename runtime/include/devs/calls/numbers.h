#pragma once

// Checked arithmetic, as devs/arithmetic.h defines it.

#include "devs/abi.h"

#include <cstddef>
#include <cstdint>

namespace devs {
extern "C" {

std::int64_t devs_int_add(Context* context, const Site* site, std::int64_t a, std::int64_t b);
std::int64_t devs_int_subtract(Context* context, const Site* site, std::int64_t a, std::int64_t b);
std::int64_t devs_int_multiply(Context* context, const Site* site, std::int64_t a, std::int64_t b);
std::int64_t devs_int_floor_divide(Context* context, const Site* site, std::int64_t a, std::int64_t b);
std::int64_t devs_int_modulo(std::int64_t a, std::int64_t b);
std::int64_t devs_int_abs(Context* context, const Site* site, std::int64_t a);
std::int64_t devs_shift_left(Context* context, const Site* site, std::int64_t a, std::int64_t by);
std::int64_t devs_shift_right(Context* context, const Site* site, std::int64_t a, std::int64_t by);
std::int64_t devs_real_to_int(Context* context, const Site* site, double whole);
double devs_real_min(double a, double b);
double devs_real_max(double a, double b);
Time devs_time_add(Context* context, const Site* site, Time a, Time b);
Time devs_time_subtract(Context* context, const Site* site, Time a, Time b);
Time devs_time_modulo(Context* context, const Site* site, Time a, Time b);
Time devs_time_times_int(Context* context, const Site* site, Time t, std::int64_t n);
Time devs_time_times_real(Context* context, const Site* site, Time t, double x);
Time devs_time_over_int(Context* context, const Site* site, Time t, std::int64_t n);
Time devs_time_over_real(Context* context, const Site* site, Time t, double x);
double devs_seconds(Time time, Time ticks_per_second);
double devs_time_ratio(Context* context, const Site* site, Time a, Time b);

[[gnu::const]] double devs_real_modulo(double a, double b) noexcept;

} // extern "C"
} // namespace devs
