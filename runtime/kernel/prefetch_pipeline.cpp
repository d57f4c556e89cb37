#include "kernel/prefetch_pipeline.h"

#include "devs/cache_line.h"
#include "kernel/first_fault.h"
#include "kernel/network.h"

#include <algorithm>
#include <utility>

namespace devs {
namespace {

std::span<Component* const> part_of(std::span<Component* const> components, std::size_t number) {
  constexpr std::size_t length = 8;
  const std::span rest = components.subspan(std::min(number * length, components.size()));
  return rest.first(std::min(length, rest.size()));
}

} // namespace

bool PrefetchPipeline::is_worthwhile(const Network& network) {
  constexpr std::size_t routes_and_timer = 32, cache = std::size_t{2} << 20;
  std::size_t bytes = 0;
  for (std::uint32_t model = 0; model < network.program.models.size; ++model)
    bytes +=
        network.record_counts[model] * (Prefetcher::typical_bytes(network.program.models[model]) + routes_and_timer);
  return bytes > cache;
}

PrefetchPipeline::PrefetchPipeline(const Context& context) : prefetcher_(context), rehearsal_(context) {
  std::uint32_t id = 0;
  while (!context.network->is_alive(id))
    ++id;
  receivers_.fill(&context.network->component(id));
}

void PrefetchPipeline::advance(TimerQueue& queue, std::size_t passed) {
  if (queue.upcoming().size() <= reach)
    queue.top_up();
  last_front_ = front_of(queue);
  const std::span<const Timer> upcoming = queue.upcoming();
  // One turn of the stages for each timer that has passed. Requests in bursts would wait for each other.
  for (std::size_t behind = std::min(passed, reach); behind != 0; --behind) {
    const auto at_stage = [&](std::size_t stage, auto visit) {
      if (const std::size_t index = reach - (stage * spacing) - behind; index < upcoming.size())
        visit(upcoming[index]);
    };
    at_stage(0, [&](Timer timer) { prefetcher_.fetch_record(timer.component); });
    at_stage(1, [&](Timer timer) {
      prefetcher_.fetch_blocks(*timer.component);
      prefetcher_.fetch_routes(*timer.component);
    });
    if (prefetcher_.any_lists())
      at_stage(2, [&](Timer timer) { prefetcher_.fetch_list_fronts(*timer.component); });
    if (rehearsal_.population)
      at_stage(2, [&](Timer timer) {
        rehearsal_.only_fetches_members = true;
        if (timer.component->due == timer.due)
          receivers_of(*timer.component, timer.due);
        rehearsal_.only_fetches_members = false;
      });
    at_stage(3, [&](Timer timer) {
      if (timer.component->due == timer.due)
        for (const Component* receiver : receivers_of(*timer.component, timer.due))
          expect_input(receiver);
    });
  }
}

/// Starts this receiver on its stages, and moves earlier ones on.
[[gnu::always_inline]] inline void PrefetchPipeline::expect_input(const Component* receiver) {
  prefetcher_.fetch_record(receiver);
  if (!prefetcher_.any_blocks())
    return;
  const auto earlier = [&](std::size_t by) -> auto& { return receivers_[(receiver_count_ - by) % receivers_.size()]; };
  prefetcher_.fetch_blocks(*earlier(spacing / 2));
  if (prefetcher_.any_lists())
    prefetcher_.fetch_list_backs(*earlier(spacing));
  earlier(0) = receiver;
  ++receiver_count_;
}

/// Judges by two senders; a wrong guess costs only time. It is empty if they have the same receivers, which are then in
/// the cache.
std::optional<PrefetchPipeline::Stencil> PrefetchPipeline::stencil_of(std::span<Component* const> senders, Time now) {
  const auto distances = [&](const Component* sender, const Component* origin) {
    Stencil found;
    for (const Component* receiver : receivers_of(*sender, now))
      found.push_back(reinterpret_cast<std::intptr_t>(receiver) - reinterpret_cast<std::intptr_t>(origin));
    std::ranges::sort(found);
    return found;
  };
  if (senders.empty())
    return std::nullopt;
  const Component *one = senders[senders.size() / 3], *other = senders[senders.size() * 2 / 3];
  const Stencil all = distances(one, one);
  if (all.empty())
    return std::nullopt;
  if (all == distances(other, one))
    return Stencil();
  if (all != distances(other, other))
    return std::nullopt;
  // A receiver between two that share a cache line, or nearly, comes with them.
  Stencil needed;
  for (std::size_t index = 0; index < all.size(); ++index)
    if (needed.empty() || index + 1 == all.size() || all[index + 1] - needed.back() > std::intptr_t{cache_line})
      needed.push_back(all[index]);
  return needed;
}

[[gnu::always_inline]] inline void PrefetchPipeline::fetch_receivers(const Component& sender,
                                                                     const std::optional<Stencil>& stencil, Time now) {
  if (stencil) {
    for (const std::intptr_t distance : *stencil)
      __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::intptr_t>(&sender) + distance));
    return;
  }
  for (const Component* receiver : receivers_of(sender, now))
    __builtin_prefetch(receiver);
}

void PrefetchPipeline::run_outputs(Context& context, std::span<Component* const> imminent) {
  ++phases_;
  const std::optional<Stencil> stencil = stencil_of(imminent, context.now);
  for (std::size_t number = 0; !part_of(imminent, number).empty(); ++number) {
    for (const Component* component : part_of(imminent, number + 8))
      prefetcher_.fetch_record(component);
    for (const Component* component : part_of(imminent, number + 6)) {
      prefetcher_.fetch_routes(*component);
      prefetcher_.fetch_blocks(*component);
    }
    if (prefetcher_.any_lists())
      for (const Component* component : part_of(imminent, number + 4))
        prefetcher_.fetch_list_fronts(*component);
    for (const Component* component : part_of(imminent, number + 2))
      fetch_receivers(*component, stencil, context.now);
    run_some_outputs(context, imminent, part_of(imminent, number));
  }
}

void PrefetchPipeline::run_transitions(Context& context, std::span<Component* const> active) {
  ++phases_;
  if (!prefetcher_.any_blocks()) // the generated loop fetches the records itself
    return devs::run_transitions(context, active);
  for (std::size_t number = 0; !part_of(active, number).empty(); ++number) {
    for (const Component* component : part_of(active, number + 4))
      prefetcher_.fetch_record(component);
    for (const Component* component : part_of(active, number + 2))
      prefetcher_.fetch_blocks(*component);
    if (prefetcher_.any_lists())
      for (const Component* component : part_of(active, number + 1))
        prefetcher_.fetch_list_backs(*component);
    run_some_transitions(context, active, part_of(active, number));
  }
}

inline std::span<const Component* const> PrefetchPipeline::receivers_of(const Component& sender, Time now) {
  const auto find = rehearsal_.program->models[sender.model].find_receivers;
  if (!find || !rehearses_)
    return {};
  rehearsal_.now = now;
  rehearsal_.current = const_cast<Component*>(&sender);
  try {
    return {found_.data(), find(&rehearsal_, &sender, found_.data())};
  } catch (...) {
    // Input may yet change the state before it is due, so this is no fault. But it is slow, and may happen again.
    rehearses_ = false;
    return {};
  }
}

} // namespace devs
