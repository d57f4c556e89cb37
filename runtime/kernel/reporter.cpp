#include "kernel/reporter.h"

#include "kernel/network.h"

#include <algorithm>
#include <utility>

namespace devs {

Reporter::Reporter(std::vector<Listener*> listeners) : all_(std::move(listeners)) {
  for (Listener* listener : all_) {
    const Listener::Interests interests = listener->interests();
    if (interests.messages)
      of_messages_.push_back(listener);
    if (interests.transitions)
      of_transitions_.push_back(listener);
    if (interests.processes)
      of_processes_.push_back(listener);
  }
}

void Reporter::started(Simulation& simulation) const {
  for (Listener* listener : all_)
    listener->started(simulation);
}

void Reporter::printed(std::string_view line) const {
  if (is_muted)
    return;
  for (Listener* listener : all_)
    listener->printed(line);
}

void Reporter::process_changed(const ProcessEvent& event) const {
  for (Listener* listener : of_processes_)
    listener->process_changed(event);
}

void Reporter::emitted(const Component& sender, const Message& message) const {
  for (Listener* listener : of_messages_)
    listener->emitted(sender, message);
}

void Reporter::routed(const Context& context, std::uint32_t routes, const void* value) const {
  for (std::uint32_t route = routes + 1; route <= routes + context.routes[routes]; ++route) {
    const RouteDetail detail = context.details[route];
    const RouteKindInfo& kind = context.program->route_kinds[detail.kind];
    if (kind.end == RouteKindInfo::End::AtomicInput)
      delivered(context.current, *receiver_of(context, kind, route),
                {.port = kind.port, .index = detail.index, .value = value});
  }
}

void Reporter::delivered(const Component* sender, const Component& receiver, const Message& message) const {
  for (Listener* listener : of_messages_)
    listener->delivered(sender, receiver, message);
}

void Reporter::posted(const Component* sender, const Posting& posting) const {
  for (Listener* listener : of_messages_)
    listener->posted(sender, posting);
}

void Reporter::arriving(const Posting* posting) const {
  for (Listener* listener : of_messages_)
    listener->arriving(posting);
}

void Reporter::created(const std::string& path, std::span<Component* const> components) const {
  for (Listener* listener : of_transitions_)
    listener->created(path, components);
}

void Reporter::deleted(const std::string& path, std::span<Component* const> components) const {
  for (Listener* listener : of_transitions_)
    listener->deleted(path, components);
}

void Reporter::hold_output(const Context& context, const Message& message) {
  if (context.part)
    context.part->output(message);
  else if (!all_.empty())
    outputs_.add(context.current, *context.program->models[0].outputs[message.port].type, message);
}

void Reporter::flush_outputs(const Context& context) {
  // Only a delayed output has no sender. Those are held after the others, and in order.
  const auto precedes = [&](const MessageBuffer::Held& a, const MessageBuffer::Held& b) {
    return a.sender && b.sender && a.sender != b.sender ? context.network->precedes(a.sender->id, b.sender->id)
                                                        : a.word < b.word;
  };
  if (!std::ranges::is_sorted(outputs_.held(), precedes))
    std::ranges::sort(outputs_.held(), precedes);
  for (const MessageBuffer::Held& held : outputs_.held())
    for (Listener* listener : all_)
      listener->output(outputs_.message(held));
  outputs_.clear(*context.pool);
}

void Reporter::discard(Pool& pool) { outputs_.clear(pool); }

void Reporter::expect_transitions(std::span<Component* const> active) {
  static_assert(static_cast<int>(Transition::Internal) == Component::imminent &&
                static_cast<int>(Transition::External) == Component::has_input);
  expected_.resize(active.size());
  std::ranges::transform(active, expected_.begin(), [](const Component* component) {
    return static_cast<Transition>(component->flags & (Component::imminent | Component::has_input));
  });
}

void Reporter::transitioned(std::span<Component* const> done) const {
  for (std::size_t index = 0; index < done.size(); ++index)
    for (Listener* listener : of_transitions_)
      listener->transitioned(*done[index], expected_[index], !(done[index]->flags & Component::kept_schedule));
}

} // namespace devs
