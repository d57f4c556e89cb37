#pragma once

#include "kernel/agenda.h"
#include "kernel/builder.h"
#include "kernel/component_order.h"
#include "kernel/network.h"
#include "kernel/observers.h"
#include "kernel/population.h"
#include "kernel/post.h"
#include "kernel/reporter.h"
#include "kernel/simulation.h"
#include "kernel/statistics.h"
#include "kernel/wide_step.h"

#include <map>
#include <memory>
#include <optional>
#include <set>

namespace devs {

/// Takes the steps of a simulation; docs/architecture.md follows one through. In a general step:
///
/// 1. The agenda puts the imminent components on the active list.
/// 2. Generated code runs their λ and delivers each message straight into its receiver's record, adding receivers to
///    the list. Letters and then inputs from outside follow, which is their order in a bag. Then the outputs are
///    written.
/// 3. Generated code runs a transition for each component on the list and notes when it is due again.
/// 4. Members are deleted and made.
///
/// Where one component is due alone, the engine first lets generated code try direct steps.
///
/// The lists are put into component order only where the program or a listener could tell the difference.
/// Faults leave these functions as exceptions, which `Simulation` catches.
class Simulation::Engine {
public:
  Engine(const ProgramInfo& program, Settings settings);

  void build(std::span<const void* const> arguments);
  void restore(std::span<const void* const> arguments, const Restorer& restorer);
  Progress progress() const;
  void limit_steps(std::uint64_t atomics);
  Status run(Time until, InputSource* inputs, std::uint64_t budget);
  Time next_time();
  bool is_at_rest();
  void step_at(Time time, std::span<const Message> inputs);
  void end_instant();
  void resume_at(Time time, std::uint64_t steps_taken);
  Time first_elapsed(const Component& component) const;
  const Counts& counts();
  void sort(std::span<Component*> components);

  /// Turns the exception being handled into `fault`, or throws it on if it is a listener's.
  void record_fault();

  Pool pool;
  Context context;
  Network network;
  Reporter reporter;
  std::optional<Meters> meters;

  std::optional<Fault> fault;

private:
  bool takes(StepMethod method, bool is_worthwhile) const;
  void build_network(std::span<const void* const> arguments);
  void get_ready();
  bool point_at_routes();
  void make_agenda();
  void restructure();
  bool start_counting_awake();
  Time next_arrival(Time horizon) { return post_ ? post_->next_arrival(horizon) : infinity; }
  void advance(Time time, Time arrival);
  bool may_step_directly() const;
  bool take_direct_steps(Time until, std::uint32_t beat, std::uint64_t& budget);
  void take_general_step(InputSource* inputs, Time& input_time);
  std::span<Component*> send_outputs(bool with_imminent);
  bool are_scattered(std::span<Component*> components);
  void deliver(const Message& input);
  void take_transitions(std::span<Component*> imminent);
  void take_observed_transitions(std::span<Component*> active);
  void watch_for_loop(std::span<Component* const> imminent);
  std::string describe_state(const Component& component) const;

  Settings settings_;
  bool top_is_classic_;
  bool orders_outputs_;
  bool observes_transitions_;
  bool has_direct_steps_ = false;
  bool has_arrivals_ = false; ///< letters arrive in the next step
  Pulse still_pulse_ = 0;
  const Pulse& pulse_;
  DirectSteps direct_{};
  std::uint64_t steps_in_instant_ = 0;
  std::uint64_t imminent_total_ = 0, active_total_ = 0;
  Counts counts_; ///< steps and messages are kept up to date, and the others worked out when asked for
  std::uint64_t max_steps_ = 0;
  std::uint64_t suspicious_steps_ = 0; ///< from here on, the components that run are noted for the report of a loop
  std::set<std::uint32_t> loop_ids_;
  std::optional<Builder> builder_;
  std::unique_ptr<Population> population_;
  std::unique_ptr<Post> post_;
  std::optional<Agenda> agenda_;
  std::optional<WideStep> wide_;
  std::optional<Observers> observers_;
  ComponentSorter sorter_;
  std::vector<std::uint64_t> constants_, input_words_;
  std::map<std::uint32_t, Time> first_elapsed_;
};

} // namespace devs
