#include "devs/calls.h"
#include "kernel/context.h"
#include "kernel/part.h"

namespace devs {
extern "C" {

Time devs_arrival_time(Context* context, const Site* site, Time delay) {
  if (delay <= 0) [[unlikely]]
    devs_fail(context, site, Rule::Delay, delay, 0, 0);
  return devs_time_after(context, delay);
}

bool devs_claim(Context* context, Vertex vertex) { return !context->part || context->part->claim(vertex); }

void devs_end_claim(Context* context) {
  if (context->part)
    context->part->end_claim();
}

bool devs_is_surveyed(const Context* context) { return context->survey != nullptr; }

void devs_count_dropped(Context* context) { ++context->dropped; }

} // extern "C"
} // namespace devs
