#pragma once

#include "kernel/context.h"
#include "kernel/crew.h"
#include "kernel/message_buffer.h"

#include <cstdint>
#include <deque>
#include <exception>
#include <optional>
#include <span>
#include <vector>

namespace devs {

/// Spreads the phases of a step over threads when that is quicker, with the same results and the same first fault.
/// Whether it is quicker is judged from the measured cost of the components so far.
class WideStep {
public:
  /// `is_forced` spreads whatever can be, at any cost.
  WideStep(Context& context, unsigned threads, bool is_forced);

  bool spreads_outputs() const { return any_heavy_output_; }
  /// λ runs on any thread, but its messages are routed on the calling one, in the order of `imminent`.
  void outputs(std::span<Component*> imminent);
  void transitions(std::span<Component*> active);
  std::uint64_t spread_phases() const { return spread_phases_; }

private:
  /// A running estimate of what one component costs in one phase.
  class Cost {
  public:
    bool is_worth_threads(std::size_t count) const;
    /// Whether to time this batch: reading the clock costs as much as several light transitions.
    bool is_due_a_look(std::size_t count);
    void learn(std::int64_t nanoseconds, std::size_t count);

  private:
    double nanoseconds_ = 0;
    std::size_t since_look_ = SIZE_MAX / 2;
  };

  struct Worker {
    Pool pool;
    Context context;
  };

  struct Part {
    std::span<Component*> components;
    std::int64_t nanoseconds = 0;
    MessageBuffer messages;
    std::span<Component*> soon;
    std::span<Timer> later;
    Component* failed = nullptr;
    std::exception_ptr fault;
  };

  template <class Serial, class Parallel>
  void run_phase(Cost& cost, std::span<Component*> components, Serial serial, Parallel parallel);
  template <class Job>
  std::span<Part> spread(Cost& cost, std::span<Component*> components, Job job);
  void parallel_outputs(std::span<Component*> imminent);
  void route(Part& part);
  void parallel_transitions(std::span<Component*> active);

  Context& context_;
  bool is_forced_;
  bool any_heavy_output_;
  std::uint64_t spread_phases_ = 0;
  Cost output_cost_, transition_cost_;
  std::deque<Worker> workers_;
  std::vector<Part> parts_;
  std::optional<Crew> crew_; ///< started by the first step that needs it
};

} // namespace devs
