#include "kernel/agenda.h"

namespace devs {

Agenda::Agenda(const Context& context, bool prefetches)
    : selects_(Selector::is_needed(*context.program)),
      room_((std::size_t{context.network->id_count()} * (context.population ? 2 : 1)) + 1), queue_(room_ - 1),
      network_(*context.network) {
  const Network& network = network_;
  if (prefetches)
    pipeline_.emplace(context);
  first_list_.extend(room_);
  second_list_.extend(room_);

  active_ = first_list_.data();
  soon_ = soon_end_ = second_list_.data();
  // Direct steps are compiled for one kind of agenda, before the size of an array is known.
  if (network.component_count <= tiny_network && !context.population &&
      (network.program.is_always_tiny || !network.program.run_direct_steps)) {
    network.for_each_component([&](Component& component) {
      tiny_[tiny_count_] = &component;
      tiny_count_ += network.program.models[component.model].may_wait ? 1 : 0;
    });
    if (tiny_count_ == 0 && tiny_[0])
      tiny_count_ = 1;
  }
  if (!is_tiny())
    later_.extend(room_);
  if (selects_ && context.population)
    member_selector_ = context.population->make_selector();
  else if (selects_)
    selector_.emplace(network);
}

[[gnu::always_inline]] inline void Agenda::set_due(const Component& component, bool is_due) {
  if (selector_)
    selector_->set_due(component, is_due);
  else
    member_selector_->set_due(component, is_due);
}

void Agenda::rebuild(Time now) {
  queue_.clear();
  soon_end_ = soon_;
  network_.for_each_component([&](Component& component) { enter(component, now); });
}

void Agenda::enter(Component& component, Time now) {
  const bool is_due = component.due == now;
  component.flags = is_due && !selects() ? Component::imminent : 0;
  if (selects())
    set_due(component, is_due);
  else if (is_due)
    *soon_end_++ = &component;
  if (!is_due && component.due != infinity && !is_tiny()) {
    const Timer timer{.due = component.due, .component = &component};
    if (network_.program.models[component.model].has_fixed_lifespan)
      component.flags |= Component::has_timer;
    queue_.add({&timer, 1}, now);
  }
}

/// Its timers go stale, like any others that are cancelled.
void Agenda::cancel(Component& component) {
  component.due = infinity;
  component.flags = 0;
  if (selects())
    set_due(component, false);
}

void Agenda::drop_cancelled() {
  if (!selects())
    soon_end_ = std::remove_if(soon_, soon_end_, [](const Component* component) { return component->due == infinity; });
}

/// With classic levels, to be due is not yet to be imminent.
void Agenda::hand_to_selector(std::span<Component* const> changed, Time now) {
  for (Component* component : changed) {
    component->flags &= ~Component::imminent;
    set_due(*component, component->due == now);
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
