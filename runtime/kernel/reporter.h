#pragma once

#include "kernel/context.h"
#include "kernel/listener.h"
#include "kernel/message_buffer.h"

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace devs {

/// Tells the listeners what happened, in the language's order, whatever the order in which the kernel did it.
class Reporter {
public:
  explicit Reporter(std::vector<Listener*> listeners);

  bool wants_messages() const { return !of_messages_.empty(); }
  bool wants_transitions() const { return !of_transitions_.empty(); }
  bool wants_processes() const { return !of_processes_.empty(); }

  void started(Simulation& simulation) const;
  void printed(std::string_view line) const;
  void process_changed(const ProcessEvent& event) const;

  void emitted(const Component& sender, const Message& message) const;
  /// The deliveries along those of the routes that compute nothing.
  void routed(const Context& context, std::uint32_t routes, const void* value) const;
  void delivered(const Component* sender, const Component& receiver, const Message& message) const;
  void posted(const Component* sender, const Posting& posting) const;
  void arriving(const Posting* posting) const;
  void created(const std::string& path, std::span<Component* const> components) const;
  void deleted(const std::string& path, std::span<Component* const> components) const;

  // Outputs wait until all routing has succeeded.
  void hold_output(const Context& context, const Message& message);
  bool holds_outputs() { return !outputs_.held().empty(); }
  void flush_outputs(const Context& context);
  void discard(Pool& pool);

  /// Notes the kind of transition that each of these is about to make.
  void expect_transitions(std::span<Component* const> active);
  /// For the first of those expected.
  void transitioned(std::span<Component* const> done) const;

  bool is_muted = false; ///< for `print`, while what has been done once is done again

private:
  std::vector<Listener*> all_, of_messages_, of_transitions_, of_processes_;
  MessageBuffer outputs_;
  std::vector<Transition> expected_;
};

} // namespace devs
