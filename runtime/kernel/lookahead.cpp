#include "kernel/lookahead.h"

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

} // namespace

Lookahead::Lookahead(const Context& context) : rehearsal_(context), rehearses_(context.program->may_rehearse) {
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

void Lookahead::run_outputs(Context& context, std::span<Component* const> imminent) const {
  constexpr std::size_t length = 8;
  const auto part = [&](std::size_t number) {
    const std::span rest = imminent.subspan(std::min(number * length, imminent.size()));
    return rest.first(std::min(length, rest.size()));
  };
  for (std::size_t number = 0; number * length < imminent.size(); ++number) {
    for (const Component* component : part(number + 3))
      __builtin_prefetch(component);
    for (const Component* component : part(number + 2))
      fetch_routes(*component);
    for (const Component* component : part(number + 1))
      fetch_receivers(*component);
    const std::span senders = part(number);
    context.program->run_outputs(&context, senders.data(), senders.data() + senders.size());
  }
}

void Lookahead::fetch_routes(const Component& sender) const {
  if (const Slice<PortInfo> outputs = rehearsal_.program->models[sender.model].outputs; outputs.size != 0)
    fetch(rehearsal_.routes + slot_of<std::uint32_t>(sender, outputs[0].route_offset));
}

/// Only if there is no doubt about the port.
void Lookahead::fetch_receivers(const Component& sender) const {
  constexpr std::uint32_t most_fetched = 32;
  const ProgramInfo& program = *rehearsal_.program;
  const Slice<PortInfo> outputs = program.models[sender.model].outputs;
  if (outputs.size != 1 || outputs[0].is_array)
    return;
  const std::uint32_t start = slot_of<std::uint32_t>(sender, outputs[0].route_offset);
  const std::uint32_t count = rehearsal_.routes[start];
  if (count == 0 || count > most_fetched)
    return;
  if (rehearsal_.details) {
    for (std::uint32_t route = start + 1; route <= start + count; ++route)
      if (const RouteKindInfo& kind = program.route_kinds[rehearsal_.details[route].kind];
          kind.end == RouteKindInfo::End::AtomicInput)
        __builtin_prefetch(receiver_of(rehearsal_, kind, route));
  } else if (const RouteKindInfo& kind = program.route_kinds[outputs[0].route_kind];
             kind.end == RouteKindInfo::End::AtomicInput) {
    for (std::uint32_t route = start + 1; route <= start + count; ++route)
      __builtin_prefetch(receiver_of(rehearsal_, kind, route));
  }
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
