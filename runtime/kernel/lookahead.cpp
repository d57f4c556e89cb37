#include "kernel/lookahead.h"

#include "kernel/network.h"

#include <algorithm>
#include <utility>

namespace devs {
namespace {

/// Asks for the cache lines of an object that is unlikely to be longer than one, but may straddle two.
void fetch(const void* object) {
  constexpr std::size_t last_word = 56;
  __builtin_prefetch(object);
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(object) + last_word));
}

std::span<Component* const> part_of(std::span<Component* const> components, std::size_t number) {
  constexpr std::size_t length = 8;
  const std::span rest = components.subspan(std::min(number * length, components.size()));
  return rest.first(std::min(length, rest.size()));
}

bool has_blocks(const ModelInfo& model) { return model.prefetch_offsets.size != 0; }

} // namespace

bool Lookahead::is_worthwhile(const Network& network) {
  constexpr std::size_t typical_block = 128, routes_and_timer = 32, cache = std::size_t{2} << 20;
  std::size_t bytes = 0;
  for (const std::uint32_t number : network.atomic_groups) {
    const Group& group = network.groups[number];
    const ModelInfo& model = network.model_of(group);
    bytes += group.count * (model.record_size + (model.prefetch_offsets.size * typical_block) + routes_and_timer);
  }
  return bytes > cache;
}

Lookahead::Lookahead(const Context& context)
    : rehearsal_(context), rehearses_(context.program->may_rehearse),
      any_blocks_(std::ranges::any_of(context.program->models, has_blocks)) {
  rehearsal_.intercepts = true;
  rehearsal_.lookahead = this;
}

void Lookahead::advance(std::span<const Timer> upcoming, std::size_t passed) {
  constexpr std::size_t record_lead = 24, block_lead = 16, rehearsal_lead = 10;
  const auto newly_within = [&](std::size_t lead) {
    const std::size_t end = std::min(lead, upcoming.size());
    return std::span(upcoming.begin() + std::min(lead - std::min(lead, passed), end), upcoming.begin() + end);
  };
  for (const Timer& timer : newly_within(record_lead))
    fetch(timer.component);
  for (const Timer& timer : newly_within(block_lead)) {
    fetch_blocks(*timer.component);
    fetch_routes(*timer.component);
  }
  for (const Timer& timer : newly_within(rehearsal_lead))
    if (rehearses_ && timer.component->due == timer.due)
      rehearse(timer);
}

void Lookahead::run_outputs(Context& context, std::span<Component* const> imminent) {
  for (std::size_t number = 0; !part_of(imminent, number).empty(); ++number) {
    for (const Component* component : part_of(imminent, number + 3))
      __builtin_prefetch(component);
    for (const Component* component : part_of(imminent, number + 2)) {
      fetch_routes(*component);
      fetch_blocks(*component);
    }
    for (Component* component : part_of(imminent, number + 1))
      fetch_receivers(*component, context.now);
    const std::span senders = part_of(imminent, number);
    context.program->run_outputs(&context, senders.data(), senders.data() + senders.size());
  }
}

void Lookahead::run_transitions(Context& context, std::span<Component* const> active) const {
  if (!any_blocks_) // the generated loop fetches the records itself
    return context.program->run_transitions(&context, active.data(), active.data() + active.size());
  for (std::size_t number = 0; !part_of(active, number).empty(); ++number) {
    for (const Component* component : part_of(active, number + 2))
      fetch(component);
    for (const Component* component : part_of(active, number + 1))
      fetch_blocks(*component);
    const std::span part = part_of(active, number);
    context.program->run_transitions(&context, part.data(), part.data() + part.size());
  }
}

void Lookahead::fetch_routes(const Component& sender) const {
  if (const Slice<PortInfo> outputs = rehearsal_.program->models[sender.model].outputs; outputs.size != 0)
    fetch(rehearsal_.routes + slot_of<std::uint32_t>(sender, outputs[0].route_offset));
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

void Lookahead::fetch_blocks(const Component& component) const {
  for (const std::uint32_t offset : rehearsal_.program->models[component.model].prefetch_offsets) {
    // Prefetching null would cost a walk of the page tables.
    const void* block = slot_of<const Block*>(component, offset);
    fetch(block ? block : &component);
  }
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
  fetch(receiver);
  if (const Component* arrived = std::exchange(receivers_[next_receiver_++ % receivers_.size()], receiver))
    fetch_blocks(*arrived);
  return true;
}

} // namespace devs
