// Takes steps for as long as each has one imminent component, and can be direct.

#include "devs/calls.h"
#include "devs/hooks.h"
#include "kernel/context.h"
#include "kernel/observers.h"
#include "kernel/prefetch_pipeline.h"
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

  [[gnu::always_inline]] static FirstDue first_due(const DirectSteps& run) {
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

  static void take_first(const DirectSteps& /*run*/) {}
};

struct Queueing {
  static constexpr bool has_queue = true;

  [[gnu::always_inline]] static FirstDue first_due(const DirectSteps& run) {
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

  [[gnu::always_inline]] static void take_first(const DirectSteps& run) {
    run.queue->drop_first();
    if (run.pipeline)
      run.pipeline->keep_ahead_of(*run.queue);
  }
};

/// Ends the instant, and gives the component that begins the next one alone; null if the engine must go on.
template <class Order>
[[gnu::always_inline]] inline Component* begin_next_instant(Context* context, DirectSteps* run) {
  if (devs_has_observers() && run->observers && run->observers->any_in_doubt()) {
    run->sender = nullptr;
    run->observers->evaluate(*context);
  }
  if (devs_may_idle() && context->counts_awake && context->awake == 0)
    return nullptr;
  const FirstDue first = Order::first_due(*run);
  if (!first.is_alone || first.time > run->until)
    return nullptr;
  Order::take_first(*run);
  context->now = first.time;
  run->steps_in_instant = 0;
  return first.component;
}

template <class Order>
[[gnu::always_inline]] inline void take_direct_steps(Context* context, DirectSteps* run) {
  const Rescheduled empty{.soon_end = run->soon, .later_end = Order::has_queue ? context->later_end : nullptr};
  __builtin_assume(!Order::has_queue || empty.later_end != nullptr);
  Component** soon_end = nullptr;
  for (Component* sender = *empty.soon_end; sender;) {
    context->current = run->sender = sender;
    context->active_end = nullptr;
    DirectStep step{.rescheduled = empty,
                    .queue = run->queue,
                    .later = empty.later_end,
                    .done_end = run->done,
                    .most_messages = run->most_messages};
    if (!devs_direct_step(context, &step, sender)) [[unlikely]] {
      sender->flags |= Component::imminent;
      *empty.soon_end = sender;
      soon_end = empty.soon_end + 1;
      run->is_refused = true;
      break;
    }
    soon_end = step.rescheduled.soon_end;
    run->messages += step.done_end - run->done;
    ++run->steps_in_instant;
    if (devs_has_observers() && run->observers) {
      run->observers->doubt_readers_of(*sender);
      for (const Component* receiver : std::span(run->done, step.done_end))
        run->observers->doubt_readers_of(*receiver);
    }
    if (Order::has_queue)
      run->queue->purge_if_needed(context->now);

    if (--run->budget == 0 || context->stop || run->pulse->load(std::memory_order_relaxed) != run->beat) [[unlikely]]
      break;
    if (soon_end == empty.soon_end)
      sender = begin_next_instant<Order>(context, run);
    else if (soon_end == empty.soon_end + 1 && run->steps_in_instant != run->most_in_instant)
      sender = *empty.soon_end;
    else
      break;
  }
  context->soon_end = soon_end;
}

} // namespace

extern "C" {

void devs_scan_direct_steps(Context* context, DirectSteps* run) { take_direct_steps<Scanning>(context, run); }

void devs_queue_direct_steps(Context* context, DirectSteps* run) { take_direct_steps<Queueing>(context, run); }

} // extern "C"
} // namespace devs
