#include "kernel/statistics.h"
#include "devs/calls.h"
#include "kernel/context.h"
#include "meters/meter.h"

namespace devs {

std::uint32_t devs_add_meters(Context* context) { return context->meter_store->add(*context->current); }

std::uint32_t devs_add_coupled_meters(Context* context, const StatisticInfo* watch, std::int64_t low,
                                      std::int64_t count) {
  return context->meter_store->add(context->instance, *watch, {.low = low, .count = count});
}

Meter* devs_coupled_meter(const Context* context, std::uint32_t number) {
  return &context->meter_store->coupled_meter(number);
}

void devs_sample(const Context* context, Meter* tally, double value) { tally->sample(context->now, value); }

void devs_change_level(const Context* context, Meter* watch, double value, double weight) {
  watch->change_level(context->now, value, weight);
}

} // namespace devs
