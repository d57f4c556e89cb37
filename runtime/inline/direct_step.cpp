// What the generated `devs_direct_step` calls.

#include "devs/calls.h"
#include "devs/hooks.h"
#include "kernel/context.h"
#include "kernel/timer_queue.h"

#include <algorithm>
#include <functional>

namespace devs {
extern "C" {

Rescheduled* devs_direct_schedule(DirectStep* step) { return &step->rescheduled; }

bool devs_is_too_wide(const DirectStep* step, std::uint64_t messages) {
  return messages > few_messages && messages > step->most_messages;
}

// These look at the routes of a held message, which it has only if there are several.

bool devs_has_repeats(const std::uint32_t* routes, std::uint32_t count) {
  if (count <= 1) [[likely]]
    return false;
  if (count > few_messages)
    return std::adjacent_find(routes, routes + count, std::greater_equal()) != routes + count;
  bool found = false;
  for (std::uint32_t route = 1; route < count; ++route)
    for (std::uint32_t earlier = 0; earlier < route; ++earlier)
      found |= routes[route] == routes[earlier];
  return found;
}

bool devs_is_among(std::uint32_t record, const std::uint32_t* routes, std::uint32_t count) {
  bool found = false;
  for (std::uint32_t route = 1; route < count; ++route)
    found |= routes[route] == record;
  return found;
}

void devs_fetch_later_receiver(const std::byte* records, std::uint64_t record_size, const std::uint32_t* routes,
                               std::uint32_t count, std::uint64_t route) {
  constexpr std::uint64_t lead = 64;
  if (route + lead < count)
    __builtin_prefetch(records + (routes[route + lead] * record_size));
}

void devs_begin_turns(Context* context, const DirectStep* step) { context->active_end = step->done_end; }

void devs_note_done(Context* context, DirectStep* step, Component* receiver) {
  *step->done_end++ = receiver;
  context->active_end = step->done_end;
}

void devs_queue_timer(const Context* context, DirectStep* step) {
  if (devs_is_always_tiny())
    return;
  if (step->rescheduled.later_end != step->later)
    step->queue->add_within_step(*step->later, context->now);
  step->rescheduled.later_end = step->later;
}

} // extern "C"
} // namespace devs
