#pragma once

// Copies of the context's list ends, which the loops of a step keep in registers.

#include "devs/abi.h"

#include <array>
#include <atomic>
#include <cstdint>

namespace devs {

class Observers;
class PrefetchPipeline;
class TimerQueue;
struct Timer;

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
  Timer* later;         ///< the start of that list, or null
  Component** done_end; ///< of the list of the receivers that have had their turn
  std::uint64_t most_messages;
};

/// A step with more messages is worth the engine's prefetching, or its threads.
inline constexpr std::uint64_t few_messages = 8;

/// Counts the beats of a clock that another thread keeps.
using Pulse = std::atomic<std::uint32_t>;

/// What `ProgramInfo::run_direct_steps` is given, and what it did.
struct DirectSteps {
  std::array<Component*, tiny_network> components; ///< those of a tiny network that may wait, then nulls
  TimerQueue* queue;                               ///< of any other
  PrefetchPipeline* pipeline;                      ///< of a large one
  Observers* observers;
  Component** soon; ///< the next step's list, which at first holds one component
  Component** done; ///< room for the receivers of a step
  Time until;
  const Pulse* pulse; ///< the steps end when it is no longer `beat`
  std::uint32_t beat;
  std::uint64_t budget;
  std::uint64_t steps_in_instant, most_in_instant;
  std::uint64_t most_messages;

  std::uint64_t messages = 0;
  bool is_refused = false; ///< the next step was tried, and cannot be direct
  /// The sender of the step that is under way; null between steps.
  Component* sender = nullptr;
};

} // namespace devs
