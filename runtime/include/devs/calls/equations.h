#pragma once

// What a model with equations needs; see equations/solver.h.

#include "devs/equations_info.h"

#include <cstdint>

namespace devs {
extern "C" {

/// Gives the continuous fields their values of now.
void devs_follow_curve(Context* context, Component* component);
/// Takes a step if the last is used up or void, and finds when the solver is next due.
void devs_plan_step(Context* context, Component* component);
// See equations/watches.h.
void devs_feed_atomic_watch(Context* context, AtomicReading reading, Meter* meter, Time until);
void devs_feed_coupled_watch(Context* context, CoupledReading reading, Meter* meter, Time until);
/// Says that the watch which has just become an observer is continuous, and has this meter.
void devs_add_coupled_feed(Context* context, const StatisticInfo* watch, std::uint32_t meter);
/// Gives the value to go on with in place of `value`; see equations/branches.h.
std::int64_t devs_branch(Context* context, const Site* site, std::int64_t value, double gap);
/// For a real that may be a link; see equations/jacobian.h.
double devs_value_of(const Context* context, double real);
/// Gives a link to `value`, which depends on `a` and `b` with these slopes.
double devs_link(Context* context, double value, double a, double a_slope, double b, double b_slope);
void devs_end_rate(Context* context, double result);

} // extern "C"
} // namespace devs
