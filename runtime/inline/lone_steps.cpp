// Takes steps for as long as each has one imminent component.

#include "inline/dispatch.h"
#include "kernel/lookahead.h"
#include "kernel/reporter.h"
#include "kernel/timer_queue.h"

#include <utility>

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

  static void take_first(const LoneSteps& /*run*/) {}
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

  [[gnu::always_inline]] static void take_first(const LoneSteps& run) {
    run.queue->drop_first();
    if (run.lookahead)
      run.lookahead->keep_ahead_of(*run.queue);
  }
};

/// For a step that cannot be direct. False if, with its messages sent, it is left to the engine.
[[gnu::always_inline]] inline bool step_through_inboxes(Context* context, LoneSteps* run, Component* sender) {
  const std::uint64_t messages_before = context->messages;
  run->active[0] = sender;
  context->active_end = run->active + 1;
  sender->flags |= Component::imminent;
  context->program->run_outputs(context, run->active, run->active + 1);
  if (context->messages - messages_before > few_messages || context->reporter->holds_outputs()) {
    run->unfinished_messages = context->messages - messages_before;
    run->is_unfinished = true;
    return false;
  }
  context->program->run_transitions(context, run->active, context->active_end);
  return true;
}

template <class Order>
[[gnu::always_inline]] inline void take_lone_steps(Context* context, LoneSteps* run) {
  const Rescheduled empty{.soon_end = context->soon_end, .later_end = Order::has_queue ? context->later_end : nullptr};
  __builtin_assume(!Order::has_queue || empty.later_end != nullptr);
  Component** soon_end = empty.soon_end;
  while (run->budget != 0) {
    Component* sender = nullptr;
    if (soon_end == empty.soon_end) {
      const FirstDue first = Order::first_due(*run);
      if (!first.is_alone || first.time > run->until)
        break;
      Order::take_first(*run);
      sender = first.component;
      context->now = first.time;
      run->steps_in_instant = 1;
    } else {
      if (soon_end != empty.soon_end + 1 || run->steps_in_instant == run->most_in_instant)
        break;
      sender = *empty.soon_end;
      ++run->steps_in_instant;
    }
    --run->budget;
    context->current = sender;

    DirectStep step{
        .rescheduled = empty, .queue = run->queue, .later = empty.later_end, .most_messages = run->most_messages};
    if (devs_direct_step(context, &step, sender)) [[likely]] {
      soon_end = step.rescheduled.soon_end;
      run->transitions += 1 + step.messages;
    } else {
      context->soon_end = empty.soon_end;
      if (!step_through_inboxes(context, run, sender))
        return;
      soon_end = context->soon_end;
      run->transitions += std::exchange(context->active_end, run->active) - run->active;
      if (Order::has_queue)
        run->queue->add({empty.later_end, std::exchange(context->later_end, empty.later_end)}, context->now);
    }
    if (Order::has_queue)
      run->queue->purge_if_needed(context->now);
    if (context->stop)
      break;
  }
  context->soon_end = soon_end;
}

} // namespace

extern "C" {

void devs_scan_lone_steps(Context* context, LoneSteps* run) {
  run->is_declined = run->queue != nullptr; // as in a network with no components
  if (!run->queue)
    take_lone_steps<Scanning>(context, run);
}

void devs_queue_lone_steps(Context* context, LoneSteps* run) {
  run->is_declined = !run->queue;
  if (run->queue)
    take_lone_steps<Queueing>(context, run);
}

} // extern "C"
} // namespace devs
