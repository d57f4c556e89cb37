#include "kernel/lookahead.h"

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

bool Lookahead::is_worthwhile(const Network& network) {
  constexpr std::size_t routes_and_timer = 32, cache = std::size_t{2} << 20;
  std::size_t bytes = 0;
  for (std::uint32_t model = 0; model < network.program.models.size; ++model)
    bytes +=
        network.record_counts[model] * (Prefetcher::typical_bytes(network.program.models[model]) + routes_and_timer);
  return bytes > cache;
}

Lookahead::Lookahead(const Context& context) : prefetcher_(context), rehearsal_(context) {
  receivers_.fill(&context.network->component(0));
}

void Lookahead::advance(TimerQueue& queue, std::size_t passed) {
  if (queue.upcoming().size() < reach)
    queue.top_up();
  last_front_ = front_of(queue);
  const std::span<const Timer> upcoming = queue.upcoming();
  const auto due_for = [&](std::size_t stage) {
    const std::size_t end = std::min(reach - (stage * spacing), upcoming.size());
    const std::size_t done = std::exchange(done_[stage], end);
    return std::span(upcoming.begin() + std::min(done - std::min(done, passed), end), upcoming.begin() + end);
  };
  for (const Timer& timer : due_for(0))
    prefetcher_.fetch_record(timer.component);
  for (const Timer& timer : due_for(1)) {
    prefetcher_.fetch_blocks(*timer.component);
    prefetcher_.fetch_routes(*timer.component);
  }
  if (prefetcher_.any_lists())
    for (const Timer& timer : due_for(2))
      prefetcher_.fetch_list_fronts(*timer.component);
  for (const Timer& timer : due_for(3))
    if (timer.component->due == timer.due)
      for (const Component* receiver : receivers_of(*timer.component, timer.due))
        expect_input(receiver);
}

/// Starts this receiver on its stages, and moves earlier ones on.
inline void Lookahead::expect_input(const Component* receiver) {
  prefetcher_.fetch_record(receiver);
  if (!prefetcher_.any_blocks())
    return;
  const auto earlier = [&](std::size_t by) -> auto& { return receivers_[(receiver_count_ - by) % receivers_.size()]; };
  prefetcher_.fetch_blocks(*earlier(spacing));
  if (prefetcher_.any_lists())
    prefetcher_.fetch_list_backs(*earlier(2 * spacing));
  earlier(0) = receiver;
  ++receiver_count_;
}

void Lookahead::run_outputs(Context& context, std::span<Component* const> imminent) {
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
      for (const Component* receiver : receivers_of(*component, context.now))
        __builtin_prefetch(receiver);
    run_some_outputs(context, imminent, part_of(imminent, number));
  }
}

void Lookahead::run_transitions(Context& context, std::span<Component* const> active) const {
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

inline std::span<const Component* const> Lookahead::receivers_of(const Component& sender, Time now) {
  const auto find = rehearsal_.program->models[sender.model].find_receivers;
  if (!find || !rehearses_)
    return {};
  rehearsal_.now = now;
  try {
    return {found_.data(), find(&rehearsal_, &sender, found_.data())};
  } catch (...) {
    // Input may yet change the state before it is due, so this is no fault. But it is slow, and may happen again.
    rehearses_ = false;
    return {};
  }
}

} // namespace devs
