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
  for (const std::uint32_t number : network.atomic_groups) {
    const Group& group = network.groups[number];
    bytes += group.count * (Prefetcher::typical_bytes(network.model_of(group)) + routes_and_timer);
  }
  return bytes > cache;
}

Lookahead::Lookahead(const Context& context)
    : prefetcher_(context), rehearsal_(context), rehearses_(context.program->may_rehearse) {
  rehearsal_.intercepts = true;
  rehearsal_.lookahead = this;
}

void Lookahead::advance(std::span<const Timer> upcoming, std::size_t passed) {
  const auto due_for = [&](std::size_t stage) {
    // Two strides apart, since cancelled timers pass without a step.
    const std::size_t end = std::min(reach - (stage * 2 * stride), upcoming.size());
    const std::size_t done = std::exchange(done_[stage], end);
    return std::span(upcoming.begin() + std::min(done - std::min(done, passed), end), upcoming.begin() + end);
  };
  is_wide_ = false;
  for (const Timer& timer : due_for(0))
    prefetcher_.fetch_record(timer.component);
  for (const Timer& timer : due_for(1)) {
    prefetcher_.fetch_blocks(*timer.component);
    prefetcher_.fetch_routes(*timer.component);
  }
  if (prefetcher_.any_lists())
    for (const Timer& timer : due_for(2))
      prefetcher_.fetch_first_elements(*timer.component);
  for (const Timer& timer : due_for(3))
    if (rehearses_ && timer.component->due == timer.due)
      rehearse(timer);
}

void Lookahead::run_outputs(Context& context, std::span<Component* const> imminent) {
  is_wide_ = true;
  for (std::size_t number = 0; !part_of(imminent, number).empty(); ++number) {
    for (const Component* component : part_of(imminent, number + 8))
      prefetcher_.fetch_record(component);
    for (const Component* component : part_of(imminent, number + 6)) {
      prefetcher_.fetch_routes(*component);
      prefetcher_.fetch_blocks(*component);
    }
    if (prefetcher_.any_lists())
      for (const Component* component : part_of(imminent, number + 4))
        prefetcher_.fetch_first_elements(*component);
    for (Component* component : part_of(imminent, number + 2))
      fetch_receivers(*component, context.now);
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
    run_some_transitions(context, active, part_of(active, number));
  }
}

/// Reads the routes where they say it all, which is quicker than a rehearsal.
void Lookahead::fetch_receivers(Component& sender, Time now) {
  constexpr std::uint32_t most_fetched = 32;
  const Slice<PortInfo> outputs = rehearsal_.program->models[sender.model].outputs;
  if (outputs.size == 1 && !outputs[0].is_array && !rehearsal_.details) {
    const RouteKindInfo& kind = rehearsal_.program->route_kinds[outputs[0].route_kind];
    if (kind.end == RouteKindInfo::End::AtomicInput) {
      const std::uint32_t start = slot_of<std::uint32_t>(sender, outputs[0].route_offset);
      for (std::uint32_t route = std::min(rehearsal_.routes[start], most_fetched); route != 0; --route)
        __builtin_prefetch(receiver_of(rehearsal_, kind, start + route));
      return;
    }
  }
  if (rehearses_)
    rehearse({.due = now, .component = &sender});
}

void Lookahead::rehearse(const Timer& timer) {
  if (rehearsal_.program->models[timer.component->model].run_output)
    return;
  rehearsal_.now = timer.due;
  try {
    rehearsal_.program->run_outputs(&rehearsal_, &timer.component, &timer.component + 1);
  } catch (...) {
    // Input may yet change the state before it is due, so this is no fault. But it is slow, and may happen again.
    rehearses_ = false;
  }
}

bool Lookahead::sending(const PortInfo& port, std::uint32_t routes) {
  constexpr std::uint32_t most_fetched = 4;
  const std::uint32_t count = rehearsal_.routes[routes];
  if (count > most_fetched)
    return true;
  bool all_computed = true;
  for (std::uint32_t route = routes + 1; route <= routes + count; ++route) {
    const RouteKindInfo& kind =
        rehearsal_.program->route_kinds[rehearsal_.details ? rehearsal_.details[route].kind : port.route_kind];
    all_computed = all_computed && kind.end == RouteKindInfo::End::Computed;
    if (kind.end == RouteKindInfo::End::AtomicInput)
      delivering(receiver_of(rehearsal_, kind, route));
  }
  return !all_computed;
}

bool Lookahead::delivering(const Component* receiver) {
  prefetcher_.fetch_record(receiver);
  if (is_wide_)
    return true;
  if (const Component* arrived = std::exchange(receivers_[next_receiver_++ % receivers_.size()], receiver))
    prefetcher_.fetch_blocks(*arrived);
  return true;
}

} // namespace devs
