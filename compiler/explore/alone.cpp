#include "explore/alone.h"

#include "explore/samples.h"
#include "ir/walk.h"

#include <algorithm>
#include <set>
#include <utility>

namespace devsc::explore {
namespace {

using evaluate::Message;
using evaluate::TotalState;
using evaluate::Value;

constexpr int most_events = 600;
constexpr std::size_t longest_run = 12;
constexpr std::size_t largest_bag = 3;
constexpr std::uint64_t lucks_per_draw = 4;
constexpr int longest_walk = 40;

std::size_t length_of_run(const Visit& visit) { return visit.previous ? 1 + length_of_run(*visit.previous) : 0; }

bool had_ordinary_input(const ir::Program& program, const ir::Model& model, const Visit& visit) {
  return std::ranges::all_of(visit.event.step.bag,
                             [&](const Message& message) {
                               return is_ordinary(program, message.value, model.inputs[message.port].type,
                                                  visit.previous->state.members);
                             }) &&
         (!visit.previous || had_ordinary_input(program, model, *visit.previous));
}

/// A breadth-first search from the start of one component.
class Search {
public:
  Search(evaluate::Machine& machine, const ir::Model& model, Exploration& found, int events)
      : machine_(machine), model_(model), atomic_(*model.atomic()), found_(found), events_left_(events),
        loses_ties_(may_lose_ties(machine.program(), model)) {
    for (const ir::FunctionId section : ir::sections(model)) {
      const auto ops = ir::footprint(machine.program(), machine.program().functions[section].body).ops;
      reads_timer_ |= ops.contains(ir::Op::Elapsed) || ops.contains(ir::Op::Remaining);
    }
  }

  void run(const Value::Items& parameters) {
    parameters_ = parameters;
    try_lucks(nullptr, {});
    if (!waiting_.empty())
      messages_ = sample_messages(machine_.program(), model_, waiting_.front()->state.members);
    for (; !waiting_.empty() && has_budget(); waiting_.pop_front())
      expand(*waiting_.front());
  }

  /// After `run`: a few long runs on ordinary input, each more crowded than the last. Every unread message and waiting
  /// process makes a new state, so in a model with processes the search itself stays shallow.
  void walk() {
    if (found_.visits.size() == first_visit_)
      return;
    const Visit& start = found_.visits[first_visit_];
    std::erase_if(messages_, [&](const Message& message) {
      return !is_ordinary(machine_.program(), message.value, model_.inputs[message.port].type, start.state.members);
    });
    devs::Stream choices{0};
    for (const std::uint64_t inputs_in_four : {0U, 1U, 2U}) {
      const Visit* at = &start;
      for (int length = 0; at && !at->state.stopped && length < longest_walk && machine_.fuel() > 0; ++length) {
        const devs::Time due = at->state.due();
        if (!messages_.empty() &&
            (due == devs::infinity || (due > at->state.now && choices.next() % 4 < inputs_in_four))) {
          evaluate::Step step = moments(at->state).front();
          step.bag = {messages_[choices.next() % messages_.size()]};
          at = try_event(at, {step, choices.next()});
        } else {
          at = due == devs::infinity ? nullptr : try_event(at, {{due, true}, choices.next()});
        }
      }
    }
  }

private:
  bool has_budget() const { return events_left_ > 0 && machine_.fuel() > 0; }

  void try_lucks(const Visit* from, const evaluate::Step& step) {
    for (std::uint64_t attempt = 0; attempt < lucks_per_draw && has_budget(); ++attempt) {
      const std::uint64_t luck = devs::derive_key(0, events_left_--);
      try_event(from, {step, luck});
      if (machine_.surroundings().stream->state == luck)
        return;
    }
  }

  /// Null if it fails.
  const Visit* try_event(const Visit* from, const Event& event) {
    Visit visit{from, event};
    try {
      arrive(machine_, model_, parameters_, visit);
      const Value members = Value::of_items(visit.state.members);
      machine_.weigh(members, model_.span);
      const bool is_new = seen_.insert(devs::derive_key(fingerprint(members), timer_class(visit.state))).second;
      const Visit& kept = found_.visits.emplace_back(visit);
      if (is_new && !kept.state.stopped && length_of_run(kept) < longest_run)
        waiting_.push_back(&kept);
      if (kept.state.lifespan == 0 && had_ordinary_input(machine_.program(), model_, kept))
        found_.possible_stalls.push_back(&kept);
      if (is_new)
        evaluate_watches(machine_, visit.state);
      return &kept;
    } catch (const evaluate::Abort& abort) {
      note_failure(found_, parameters_, visit, abort);
      return nullptr;
    }
  }

  /// States that differ only in how much of a running timer is left are not worth telling apart.
  static std::uint64_t timer_class(const TotalState& state) {
    if (state.due() == devs::infinity)
      return 0;
    return state.due() == state.now ? 1 : 2;
  }

  /// The steps, still without their bags, at which input is worth trying.
  std::vector<evaluate::Step> moments(const TotalState& state) const {
    const devs::Time due = state.due();
    const std::int64_t second = machine_.program().ticks_per_second;
    std::vector<evaluate::Step> steps;
    if (due > state.now) {
      const devs::Time wait = std::min(second, (due - state.now) / 2);
      steps.push_back({state.now + wait}); // which is before `due`, so cannot overflow
      if (reads_timer_ && wait > 0)
        steps.push_back({state.now});
    }
    if (due != devs::infinity && loses_ties_ && (due == state.now || reads_timer_))
      steps.push_back({due});
    if (due != devs::infinity && !model_.classic && atomic_.first_in_a_tie() != ir::Move::Transition::Internal)
      steps.push_back({due, true});
    return steps;
  }

  /// A larger bag differs from two in a row if it is taken whole, or if δint would come between them.
  void enlarge_bag(const Visit& visit) {
    const std::vector<Message>& bag = visit.event.step.bag;
    const bool differs = atomic_.external || visit.event.step.imminent || visit.state.due() == visit.state.now;
    if (bag.empty() || bag.size() >= largest_bag || !differs || model_.classic)
      return;
    for (const Message& message : messages_) {
      if (std::pair(message.port, message.index) < std::pair(bag.back().port, bag.back().index))
        continue;
      evaluate::Step step = visit.event.step;
      step.bag.push_back(message);
      try_lucks(visit.previous, step);
    }
  }

  void expand(const Visit& visit) {
    if (visit.state.due() != devs::infinity)
      try_lucks(&visit, {visit.state.due(), true});
    for (evaluate::Step step : moments(visit.state)) {
      for (const Message& message : messages_) {
        step.bag = {message};
        try_lucks(&visit, step);
      }
    }
    enlarge_bag(visit);
  }

  evaluate::Machine& machine_;
  const ir::Model& model_;
  const ir::Atomic& atomic_;
  Exploration& found_;
  std::size_t first_visit_ = found_.visits.size(); ///< the earlier ones had other parameters
  int events_left_;
  bool loses_ties_;
  bool reads_timer_ = false;
  Value::Items parameters_;
  std::vector<Message> messages_;
  std::set<std::uint64_t> seen_;
  std::deque<const Visit*> waiting_;
};

} // namespace

LoneExploration explore_alone(const ir::Program& program, ir::ModelId model) {
  evaluate::Machine machine(program, run_limits);
  LoneExploration lone{sample_parameters(machine, model)};
  const auto sets = static_cast<int>(lone.parameter_sets.size());
  for (const Value::Items& parameters : lone.parameter_sets) {
    machine.refuel(run_limits.fuel / sets);
    Search search(machine, program.models[model], lone.found, most_events / sets);
    search.run(parameters);
    if (program.models[model].atomic()->processes) {
      machine.refuel(run_limits.fuel / sets);
      search.walk();
    }
  }
  return lone;
}

} // namespace devsc::explore
