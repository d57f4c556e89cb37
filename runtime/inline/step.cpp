// The inner loops of a step. They are compiled with each program, so that its transitions are inlined into them.

#include "devs/calls.h"
#include "devs/hooks.h"
#include "kernel/context.h"

namespace devs {
namespace {

[[gnu::always_inline]] inline Component* enter(Context* context, Component* const* next, Component* const* end) {
  constexpr std::ptrdiff_t lead = 24;
  if (end - next > lead)
    __builtin_prefetch(next[lead]);
  return context->current = *next;
}

} // namespace

extern "C" {

void devs_open_outbox(const Context* context, Outbox* outbox) {
  *outbox = {.active_end = context->active_end, .messages = context->messages};
}

void devs_close_outbox(Context* context, const Outbox* outbox) {
  context->active_end = outbox->active_end;
  context->messages = outbox->messages;
}

void devs_run_outputs(Context* context, Component* const* begin, Component* const* end) {
  Outbox outbox{};
  devs_open_outbox(context, &outbox);
  for (; begin != end; ++begin)
    devs_output(context, &outbox, enter(context, begin, end));
  devs_close_outbox(context, &outbox);
}

void devs_run_transitions(Context* context, Component* const* begin, Component* const* end) {
  Rescheduled rescheduled{.soon_end = context->soon_end, .later_end = context->later_end};
  std::uint64_t confluent = 0;
  for (; begin != end; ++begin) {
    Component* component = enter(context, begin, end);
    confluent += component->flags & (component->flags / Component::has_input) & Component::imminent;
    devs_transition(context, &rescheduled, component);
  }
  context->soon_end = rescheduled.soon_end;
  context->later_end = rescheduled.later_end;
  context->confluent += confluent;
}

// Whether a receiver is already active, or when a component is due again, is often a toss-up. So these write to the end
// of a list in any case, and then move the end or not.

void devs_activate(Outbox* outbox, Component* receiver) {
  const std::uint8_t flags = receiver->flags;
  Component** end = outbox->active_end;
  *end = receiver;
  outbox->active_end = end + ((flags & (Component::imminent | Component::has_input)) == 0 ? 1 : 0);
  receiver->flags = flags | Component::has_input;
}

void devs_count_messages(Outbox* outbox, std::uint32_t count) { outbox->messages += count; }

void devs_open_foresight(Foresight* foresight, const Component** out) {
  *foresight = {.end = out, .routes_left = Foresight::room};
}

std::uint32_t devs_foresee_routes(Foresight* foresight, std::uint32_t count) {
  const std::uint32_t followed = __builtin_elementwise_min(count, foresight->routes_left);
  foresight->routes_left -= followed;
  return followed;
}

void devs_foresee(Foresight* foresight, const Component* receiver) { *foresight->end++ = receiver; }

const Component** devs_close_foresight(const Foresight* foresight) { return foresight->end; }

void devs_keep_schedule(Component* component, bool is_fixed) {
  component->flags = Component::kept_schedule | (is_fixed ? component->flags & Component::has_timer : 0);
}

void devs_reschedule(Context* context, Rescheduled* rescheduled, Component* component, Time lifespan, bool may_be_zero,
                     bool may_be_positive, bool is_fixed) {
  const Time now = context->now;
  std::uint8_t has_timer = is_fixed ? component->flags & Component::has_timer : 0;
  const bool is_zero = may_be_zero && lifespan == 0;
  // Where a model has real delays, one of 0 is rare or regular enough for a branch.
  if (!may_be_positive || is_zero) {
    Component** end = rescheduled->soon_end;
    *end = component;
    rescheduled->soon_end = end + (is_zero ? 1 : 0);
    component->due = __builtin_unpredictable(is_zero) ? now : infinity;
    component->flags = has_timer | (is_zero ? Component::imminent : 0);
    return;
  }
  const std::uint64_t sum = static_cast<std::uint64_t>(now) + static_cast<std::uint64_t>(lifespan);
  if (sum - infinity < static_cast<std::uint64_t>(now)) [[unlikely]]
    context->passed_last_tick = true;
  const auto due = static_cast<Time>(__builtin_elementwise_min(sum, static_cast<std::uint64_t>(infinity)));
  if (Timer* end = rescheduled->later_end; end && !devs_is_always_tiny()) {
    *end = {.due = due, .component = component};
    if (is_fixed) {
      const std::uint8_t needs_timer = due != infinity ? Component::has_timer : 0;
      rescheduled->later_end = end + ((needs_timer & ~has_timer) / Component::has_timer);
      has_timer |= needs_timer;
    } else {
      // If the time has not changed, the old timer is still good.
      rescheduled->later_end = end + (static_cast<int>(due != component->due) & static_cast<int>(due != infinity));
    }
  }
  component->due = due;
  component->flags = has_timer;
}

bool devs_waits(const Context* context, const Component* component) {
  return component->due != infinity && component->due != context->now;
}

void devs_set_awake(Context* context, std::uint8_t* was_awake, bool is_awake) {
  context->awake += std::int64_t{is_awake} - *was_awake;
  *was_awake = is_awake ? 1 : 0;
}

Time devs_whole_lifespan(const Context* context, Time lifespan) {
  return lifespan >= infinity - context->now ? infinity : lifespan;
}

Time devs_remaining(const Context* context, const Component* component) {
  return component->due == infinity ? infinity : component->due - context->now;
}

} // extern "C"
} // namespace devs
