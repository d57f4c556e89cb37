// Takes steps for as long as each has an instant to itself and one imminent component. It is then known which
// transition every component takes, and there is no list to keep but that of the receivers.

#include "inline/dispatch.h"
#include "kernel/timer_queue.h"

namespace devs {
namespace {

struct FirstDue {
  Component* component;
  Time time;
  bool is_alone;
};

/// Looks at every component of a tiny network.
struct Scanning {
  static constexpr bool has_queue = false;

  [[gnu::always_inline]] static FirstDue first_due(const LoneSteps& run) {
    FirstDue first{.component = run.components[0], .time = run.components[0]->due, .is_alone = true};
#pragma unroll
    for (std::size_t index = 1; index < tiny_network; ++index) {
      Component* const component = run.components[index];
      if (!component)
        break;
      if (const Time due = component->due; due <= first.time) {
        first = {.component = component, .time = due, .is_alone = due != first.time};
        // Stays a branch, so that the processor can guess and go on while the last step's draws are worked out.
        asm volatile("");
      }
    }
    return first;
  }
};

struct Queueing {
  static constexpr bool has_queue = true;

  [[gnu::always_inline]] static FirstDue first_due(const LoneSteps& run) {
    const Time time = run.queue->first(run.until);
    if (time > run.until)
      return {};
    // A component that returns to a due time that it had before has several live timers.
    for (;; run.queue->drop_first()) {
      const std::span<const Timer> timers = run.queue->upcoming();
      const bool is_alone = timers.size() == 1 || timers[1].due != time;
      if (is_alone || timers[1].component != timers[0].component)
        return {.component = timers[0].component, .time = time, .is_alone = is_alone};
    }
  }
};

template <class Order>
[[gnu::always_inline]] inline void take_lone_steps(Context* context, LoneSteps* run) {
  // A wider step is left to the engine, which may prefetch for it or spread it over threads.
  constexpr std::uint64_t most_messages = 8;
  Component** const active = run->active;
  Component** const soon = context->soon_end;
  Component** soon_end = soon;
  const auto transition = [&](Component* component) __attribute__((always_inline)) {
    Timer* const later = Order::has_queue ? &run->timer : nullptr;
    Rescheduled rescheduled{.soon_end = soon_end, .later_end = later};
    devs_transition(context, &rescheduled, component, true);
    soon_end = rescheduled.soon_end;
    if (Order::has_queue && rescheduled.later_end != later)
      run->queue->add_within_step(*later, context->now);
  };

  context->sent_unusually = false;
  while (run->budget != 0) {
    const auto [sender, time, is_alone] = Order::first_due(*run);
    if (!is_alone || time > run->until)
      break;
    if (Order::has_queue)
      run->queue->drop_first();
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
    if (outbox.messages - messages_before > most_messages || sender->flags != Component::imminent ||
        context->sent_unusually) [[unlikely]] {
      run->unfinished_messages = outbox.messages - messages_before;
      run->is_unfinished = true;
      break;
    }

    transition(sender);
    for (Component** receiver = active + 1; receiver != outbox.active_end; ++receiver) {
      Component* const component = context->current = *receiver;
      component->flags = Component::has_input; // as it is, but LLVM cannot tell
      transition(component);
    }
    run->transitions += outbox.active_end - active;
    if (soon_end != soon || context->stop || (Order::has_queue && run->queue->needs_purge()))
      break;
  }
  context->soon_end = soon_end;
}

} // namespace

extern "C" {

void devs_scan_lone_steps(Context* context, LoneSteps* run) { take_lone_steps<Scanning>(context, run); }

void devs_queue_lone_steps(Context* context, LoneSteps* run) {
  run->is_declined = !run->queue;
  if (run->queue)
    take_lone_steps<Queueing>(context, run);
}

} // extern "C"
} // namespace devs
