#include "kernel/agenda.h"

namespace devs {
namespace {

constexpr std::uint32_t tiny_network = 6;
/// From here on a network is unlikely to stay in the nearer caches.
constexpr std::uint32_t large_network = 8'000;

} // namespace

Agenda::Agenda(const Network& network)
    : prefetches_(network.component_count >= large_network), queue_(network.component_count), network_(network) {
  const std::size_t room = std::size_t{network.component_count} + 1;
  first_list_.extend(room);
  second_list_.extend(room);
  later_.extend(room);
  active_ = first_list_.data();
  soon_ = soon_end_ = second_list_.data();
  if (network.component_count <= tiny_network)
    network.for_each_component([&](Component& component) { all_.push_back(&component); });
  if (Selector::is_needed(network.program))
    selector_.emplace(network);
}

void Agenda::rebuild(Time now) {
  queue_.clear();
  soon_end_ = soon_;
  network_.for_each_component([&](Component& component) {
    const bool is_due = component.due == now;
    component.flags = is_due && !selector_ ? Component::imminent : 0;
    if (selector_)
      selector_->set_due(component, is_due);
    else if (is_due)
      *soon_end_++ = &component;
    if (!is_due && component.due != infinity && !is_tiny()) {
      const Timer timer{.due = component.due, .component = &component};
      queue_.add({&timer, 1}, now);
    }
  });
}

/// With classic levels, to be due is not yet to be imminent.
void Agenda::hand_to_selector(std::span<Component* const> changed, Time now) {
  for (Component* component : changed) {
    component->flags &= ~Component::imminent;
    selector_->set_due(*component, component->due == now);
  }
}

/// Asks for the record of a component well before it is due, and once that has come, for what the record points to.
void Agenda::prefetch() const {
  constexpr std::size_t record_lead = 12, block_lead = 6;
  const std::span<const Timer> upcoming = queue_.upcoming();
  // Stale timers are skipped without a step of their own, so each step covers two.
  for (std::size_t ahead = record_lead; ahead < std::min(record_lead + 2, upcoming.size()); ++ahead) {
    __builtin_prefetch(upcoming[ahead].component);
    __builtin_prefetch(upcoming[ahead].component + 3);
  }
  for (std::size_t ahead = block_lead; ahead < std::min(block_lead + 2, upcoming.size()); ++ahead) {
    const Component& component = *upcoming[ahead].component;
    const ModelInfo& model = network_.program.models[component.model];
    for (const std::uint32_t offset : model.prefetch_offsets)
      __builtin_prefetch(slot_of<const Block*>(component, offset));
    if (model.outputs.size != 0)
      __builtin_prefetch(&network_.routes[slot_of<std::uint32_t>(component, model.outputs[0].route_offset)]);
  }
}

} // namespace devs
