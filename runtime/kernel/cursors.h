#pragma once

// Copies of the context's list ends, which the loops of a step keep in registers.

#include "kernel/context.h"

#include <array>
#include <cstdint>

namespace devs {

class TimerQueue;

struct Outbox {
  Component** active_end;
  std::uint64_t messages;
};

struct Rescheduled {
  Component** soon_end;
  Timer* later_end;
};

/// What `ProgramInfo::run_lone_steps` is given, and what it did.
struct LoneSteps {
  std::array<Component*, tiny_network> components; ///< those of a tiny network that may wait, then nulls
  TimerQueue* queue;                               ///< of any other
  Component** active;
  Time until;
  std::uint64_t budget;

  Timer timer; ///< room for the one that a transition sets

  bool is_declined = false;      ///< the code is not made for this network
  std::uint64_t transitions = 0; ///< of the finished steps
  /// The last step has sent its messages, and needs the engine for the rest.
  bool is_unfinished = false;
  std::uint64_t unfinished_messages = 0;
};

} // namespace devs
