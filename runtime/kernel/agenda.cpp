#include "kernel/agenda.h"

namespace devs {

Agenda::Agenda(const Context& context, bool prefetches)
    : queue_(context.network->component_count), network_(*context.network) {
  const Network& network = network_;
  if (prefetches)
    pipeline_.emplace(context);
  const std::size_t room = std::size_t{network.component_count} + 1;
  first_list_.extend(room);
  second_list_.extend(room);

  active_ = first_list_.data();
  soon_ = soon_end_ = second_list_.data();
  // Direct steps are compiled for one kind of agenda, before the size of an array is known.
  if (network.component_count <= tiny_network &&
      (network.program.is_always_tiny || !network.program.run_direct_steps)) {
    network.for_each_component([&](Component& component) {
      const bool is_needed_anyway = tiny_count_ == 0 && component.id + 1 == network.component_count;
      if (network.program.models[component.model].may_wait || is_needed_anyway)
        tiny_[tiny_count_++] = &component;
    });
  }
  if (!is_tiny())
    later_.extend(room);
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
      if (network_.program.models[component.model].has_fixed_lifespan)
        component.flags |= Component::has_timer;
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

void Agenda::advance_in_tiny_network(Time time) {
  for (Component* component : tiny_components()) {
    if (component->due == time) {
      component->flags = Component::imminent;
      *soon_end_++ = component;
    }
  }
}

void Agenda::advance_in_large_network(Time time) {
  soon_end_ = queue_.is_wide(time) ? queue_.take_by_address(time, soon_) : queue_.take(time, soon_);
  pipeline_->keep_ahead_of(queue_);
}

} // namespace devs
