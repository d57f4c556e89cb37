#include "devs/calls.h"
#include "kernel/context.h"

namespace devs {
extern "C" {

Time devs_arrival_time(Context* context, const Site* site, Time delay) {
  if (delay <= 0) [[unlikely]]
    devs_fail(context, site, Rule::Delay, delay, 0, 0);
  return devs_time_after(context, delay);
}

void devs_count_dropped(Context* context) { ++context->dropped; }

} // extern "C"
} // namespace devs
