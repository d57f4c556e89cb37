#include "devs/calls.h"
#include "equations/jacobian.h"
#include "equations/solver.h"
#include "equations/system.h"
#include "equations/watches.h"
#include "kernel/builder.h"
#include "kernel/statistics.h"

namespace devs {

void devs_follow_curve(Context* context, Component* component) { follow_curve(*context, *component); }

void devs_plan_step(Context* context, Component* component) { plan_step(*context, *component); }

void devs_feed_atomic_watch(Context* context, AtomicReading reading, Meter* meter, Time until) {
  feed_atomic_watch(*context, reading, *meter, until);
}

void devs_feed_coupled_watch(Context* context, CoupledReading reading, Meter* meter, Time until) {
  feed_coupled_watch(*context, reading, *meter, until);
}

void devs_add_coupled_feed(Context* context, const StatisticInfo* watch, std::uint32_t meter) {
  const Observer& observer = context->builder->watches.back();
  context->meter_store->coupled_meter(meter).feed = {watch->feed, context, observer.instance, observer.environment};
  context->has_coupled_feeds = true;
}

std::int64_t devs_branch(Context* context, const Site* site, std::int64_t value, double gap) {
  return context->branches->take(site, value, gap);
}

double devs_value_of(const Context* context, double real) { return context->linker->value_of(real); }

double devs_link(Context* context, double value, double a, double a_slope, double b, double b_slope) {
  return context->linker->link(value, a, a_slope, b, b_slope);
}

void devs_end_rate(Context* context, double result) { context->linker->end_rate(result); }

} // namespace devs
