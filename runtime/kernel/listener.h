#pragma once

#include "devs/abi.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace devs {

class Simulation;
struct ProcessEvent;

/// A message on a port. The value is the sender's, and is valid only for the call in which it is passed.
struct Message {
  std::uint32_t port = 0;
  std::uint32_t index = 0; ///< in a port array
  const void* value = nullptr;
};

/// A message that a coupling with `after` has taken.
struct Posting {
  std::string_view sender_path; ///< empty for an input from outside
  Time sent;                    ///< the time of the `emit` or the input
  Time arrival;
  const DelayInfo* delay;
  std::uint32_t holder; ///< the instance that has the coupling
  std::uint32_t target; ///< as for `DelayInfo::arrive`
  const void* contents;
};

enum class Transition : std::uint8_t { Internal = 1, External = 2, Confluent = 3 };

/// Is told what a simulation does, on the thread that runs it and in the language's order; the time is
/// `Simulation::now`. What a listener throws passes through the simulation to its caller.
class Listener {
public:
  /// The calls that slow a run down, and are made only if some listener asks for them.
  struct Interests {
    bool messages = false;    ///< `emitted`, `delivered`, `posted` and `arriving`
    bool transitions = false; ///< `transitioned`, `created` and `deleted`
    bool processes = false;   ///< `process_changed`; only together with `messages`, which keeps a run on one thread
  };

  Listener() = default;
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  virtual ~Listener() = default;

  virtual Interests interests() const { return {}; }

  /// The network is built and every component is in its first state.
  virtual void started(Simulation& /*simulation*/) {}
  /// On an output of the top model.
  virtual void output(const Message& /*message*/) {}
  /// A whole line from `print`, with its time and path, and no line end. May come before `started`.
  virtual void printed(std::string_view /*line*/) {}

  virtual void emitted(const Component& /*sender*/, const Message& /*message*/) {}
  /// The sender is null for an input from outside. The value has the type of the receiving port.
  virtual void delivered(const Component* /*sender*/, const Component& /*receiver*/, const Message& /*message*/) {}
  /// The sender is null for an input from outside, and for a message that comes from an earlier delay.
  virtual void posted(const Component* /*sender*/, const Posting& /*posting*/) {}
  /// Until the next call, which may be with null, deliveries come from this message and have no sender.
  virtual void arriving(const Posting* /*posting*/) {}
  /// During a transition, or during s0 and so before `started`.
  virtual void process_changed(const ProcessEvent& /*event*/) {}
  /// After all the transitions of the step, or those before a fault.
  virtual void transitioned(const Component& /*component*/, Transition /*kind*/, bool /*rescheduled*/) {}
  /// After the transitions. The components are those of the member that lie in no member within it, in component order.
  /// A member is created before, and deleted after, those within it. First members are there when the run has
  /// `started`.
  virtual void created(const std::string& /*path*/, std::span<Component* const> /*components*/) {}
  virtual void deleted(const std::string& /*path*/, std::span<Component* const> /*components*/) {}
};

} // namespace devs
