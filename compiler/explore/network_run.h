#pragma once

#include "explore/exploration.h"
#include "explore/network.h"

#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

namespace devsc::explore {

/// Runs a network in the evaluator, in the steps that a simulator takes, and adds what each component does to the
/// exploration of its model. In a network that is not whole, only the components without inputs move.
class NetworkRun {
public:
  struct Options {
    std::uint64_t luck = 0;
    /// A component without inputs takes, of several draws, the one that makes it due soonest. Queues then fill.
    bool is_crowded = false;
  };

  /// Starts every component.
  NetworkRun(evaluate::Machine& machine, const Network& network, Explorations& found, Options options);

  /// Whether it has failed, stopped, stalled or used up the machine's fuel.
  bool has_ended() const { return has_ended_; }
  devs::Time now() const { return now_; }
  devs::Time next_due() const { return agenda_.empty() ? devs::infinity : agenda_.begin()->first; }
  std::size_t transitions() const { return transitions_; }
  bool has_drawn() const { return has_drawn_; }

  /// Runs the next instant, which is no later than `next_due`, with these messages on the top's inputs.
  void run_instant(devs::Time time, const std::vector<evaluate::Message>& inputs = {});
  /// Runs the instants before this time, until the run has made so many transitions.
  void run_before(devs::Time time, std::size_t most_transitions);
  /// If time has stopped advancing, adds the visits of that instant to the possible stalls of those that kept it busy.
  void note_stalls();

private:
  const ir::Model& model_of(std::uint32_t instance) const;
  std::vector<std::uint32_t> choose_imminent() const;
  void step(std::span<const evaluate::Message> inputs);
  void send_output(std::uint32_t instance);
  void route(const Terminal& from, const evaluate::Value& message);
  void deliver(const Terminal& to, const evaluate::Value& message);
  void move(std::uint32_t instance, Visit visit);
  void watch_moved();
  void watch(std::uint32_t instance);
  void note_fault(const Visit& visit, const evaluate::Abort& abort);

  evaluate::Machine& machine_;
  const Network& network_;
  Explorations& found_;
  Options options_;
  devs::Stream lucks_;
  std::vector<const Visit*> latest_; ///< by instance
  std::set<std::pair<devs::Time, std::uint32_t>> agenda_;
  std::map<std::uint32_t, Visit> coming_; ///< by instance: what is known so far of its part in the step under way
  std::set<std::uint32_t> moved_;         ///< in the instant under way
  devs::Time now_ = 0;
  std::size_t transitions_ = 0;
  bool has_drawn_ = false;
  bool has_ended_ = false;
  bool has_stalled_ = false;
};

} // namespace devsc::explore
