// The steps of a tiny network, for as long as each has an instant to itself and one imminent component. It is then
// known which transition every component takes, and there is no list to keep but that of the receivers.

#include "kernel/cursors.h"
#include "kernel/reporter.h"

#include "devs/limits.h"

#include <algorithm>

namespace devs {
namespace {

/// Null if several are due first.
[[gnu::always_inline]] inline Component* first_due_alone(std::span<Component* const> all) {
  Component* earliest = all[0];
  Time first = earliest->due, second = infinity;
  for (Component* component : all.subspan(1)) {
    const Time due = component->due;
    second = std::min(second, std::max(first, due));
    earliest = due < first ? component : earliest;
    first = std::min(first, due);
  }
  return first != second ? earliest : nullptr;
}

} // namespace

extern "C" {

void devs_output(Context* context, Outbox* outbox, Component* component);
void devs_transition(Context* context, Rescheduled* rescheduled, Component* component);

void devs_run_lone_steps(Context* context, LoneSteps* run) {
  Component** const active = run->active;
  Rescheduled rescheduled{.soon_end = context->soon_end, .later_end = nullptr};
  while (run->budget != 0) {
    Component* const sender = first_due_alone(run->components);
    if (!sender || sender->due > run->until)
      break;
    --run->budget;
    context->now = sender->due;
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
      ++run->external;
    }
    ++run->finished;
    if (rescheduled.soon_end != context->soon_end || context->stop)
      break;
  }
  context->soon_end = rescheduled.soon_end;
}

} // extern "C"
} // namespace devs
