// How generated code finds and feeds its meters.

#include "devs/calls.h"
#include "kernel/context.h"
#include "meters/meter.h"

namespace devs {
extern "C" {

bool devs_has_meters(const Context* context) { return context->meters != nullptr; }

Meter* devs_meter(const Context* context, std::uint64_t first, std::uint64_t offset) {
  return context->meters + first + offset;
}

void devs_watch(const Context* context, Meter* watch, double value) {
  if (value != watch->level)
    devs_change_level(context, watch, value, 1);
}

void devs_weighted_watch(const Context* context, Meter* watch, double value, double weight) {
  if (value != watch->level || weight != watch->level_weight)
    devs_change_level(context, watch, value, weight);
}

} // extern "C"
} // namespace devs
