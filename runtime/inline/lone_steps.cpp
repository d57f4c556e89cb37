// The steps of a tiny network, for as long as each has an instant to itself and one imminent component. It is then
// known which transition every component takes, and there is no list to keep but that of the receivers.

#include "devs/limits.h"
#include "inline/dispatch.h"
#include "kernel/reporter.h"

#include <algorithm>

namespace devs {
namespace {

struct FirstDue {
  Component* component;
  Time time;
  Time runner_up;
};

[[gnu::always_inline]] inline FirstDue first_due(const LoneSteps& run) {
  FirstDue first{.component = run.components[0], .time = run.components[0]->due, .runner_up = infinity};
#pragma unroll
  for (std::size_t index = 1; index < tiny_network; ++index) {
    Component* const component = run.components[index];
    if (!component)
      break;
    const Time due = component->due;
    first.runner_up = std::min(first.runner_up, std::max(first.time, due));
    first.component = due < first.time ? component : first.component;
    first.time = std::min(first.time, due);
  }
  return first;
}

} // namespace

extern "C" {

void devs_run_lone_steps(Context* context, LoneSteps* run) {
  Component** const active = run->active;
  Component** const soon = context->soon_end;
  Rescheduled rescheduled{.soon_end = soon, .later_end = nullptr};
  while (run->budget != 0) {
    const auto [sender, time, runner_up] = first_due(*run);
    if (time == runner_up || time > run->until)
      break;
    --run->budget;
    context->now = time;
    context->current = active[0] = sender;
    context->active_end = active + 1;
    sender->flags = Component::imminent;
    const std::uint64_t messages_before = context->messages;
    Outbox outbox{.active_end = active + 1, .messages = messages_before};
    devs_output(context, &outbox, sender);
    context->active_end = outbox.active_end;
    context->messages = outbox.messages;
    if (sender->flags != Component::imminent || context->reporter->holds_outputs() ||
        outbox.messages - messages_before > limits::messages_in_a_step) [[unlikely]] {
      run->unfinished_messages = outbox.messages - messages_before;
      run->is_unfinished = true;
      break;
    }

    devs_transition(context, &rescheduled, sender);
    for (Component** receiver = active + 1; receiver != outbox.active_end; ++receiver) {
      Component* const component = context->current = *receiver;
      component->flags = Component::has_input; // as it is, but LLVM cannot tell
      devs_transition(context, &rescheduled, component);
    }
    run->external += outbox.active_end - (active + 1);
    ++run->finished;
    if (rescheduled.soon_end != soon || context->stop)
      break;
  }
  context->soon_end = rescheduled.soon_end;
}

} // extern "C"
} // namespace devs
