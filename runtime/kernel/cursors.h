#pragma once

// Copies of the context's list ends, which the loops of a step keep in registers.

#include "kernel/context.h"

#include <array>
#include <cstdint>

namespace devs {

class Lookahead;
class TimerQueue;

struct Outbox {
  Component** active_end;
  std::uint64_t messages;
};

struct Rescheduled {
  Component** soon_end;
  Timer* later_end;
};

/// The list that `ModelInfo::find_receivers` fills.
struct Foresight {
  /// The most routes that are followed, at all levels together. Each adds at most one receiver.
  static constexpr std::uint32_t room = 16;

  const Component** end;
  std::uint32_t routes_left;
};

struct DirectStep {
  Rescheduled rescheduled;
  TimerQueue* queue;
  Timer* later; ///< the start of that list, or null
  std::uint64_t most_messages;
  std::uint64_t messages = 0;
};

/// A step with more messages is worth the engine's prefetching, or its threads.
inline constexpr std::uint64_t few_messages = 8;

/// What `ProgramInfo::run_lone_steps` is given, and what it did.
struct LoneSteps {
  std::array<Component*, tiny_network> components; ///< those of a tiny network that may wait, then nulls
  TimerQueue* queue;                               ///< of any other
  Lookahead* lookahead;                            ///< of a large one
  Component** active;
  Time until;
  std::uint64_t budget;
  std::uint64_t steps_in_instant, most_in_instant;
  std::uint64_t most_messages; ///< in a direct step

  bool is_declined = false;      ///< the code is not made for this network
  std::uint64_t transitions = 0; ///< of the finished steps
  /// The last step has sent its messages, and needs the engine for the rest.
  bool is_unfinished = false;
  std::uint64_t unfinished_messages = 0;
};

} // namespace devs
