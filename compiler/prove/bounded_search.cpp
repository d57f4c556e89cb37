#include "prove/bounded_search.h"

#include "prove/sections.h"

#include <algorithm>
#include <utility>

namespace devsc::prove {
namespace {

using evaluate::Value;

constexpr std::size_t most_transitions = 4;
constexpr std::uint64_t replay_lucks = 8;
/// After this many runs that failed only in the over-approximation, a site is no longer looked for.
constexpr int most_false_leads = 2;

/// One transition of a run that is sought: δint if `port` is -1, else δext for one message.
struct Turn {
  Term port{}, wait{};
  std::vector<Term> indices;
  std::vector<Symbol> messages;
};

/// A turn that the solver has chosen.
struct Move {
  devs::Time wait = 0;
  std::optional<evaluate::Message> message;
};

/// Runs the moves in the evaluator. Only the steps that a simulator can make are made, whatever the moves say.
std::optional<explore::Witness> replay_moves(const ir::Program& program, const ir::Model& model, explore::Run run,
                                             const std::vector<Move>& moves) {
  evaluate::Machine machine(program, explore::run_limits);
  const bool loses_ties = explore::may_lose_ties(program, model);
  try {
    for (std::size_t i = 0; i < run.parameters.size(); ++i)
      if (machine.range_problem(run.parameters[i], model.parameters[i].type))
        return std::nullopt;
    std::vector<evaluate::TotalState> states{explore::begin(machine, model, run)};
    for (const Move& move : moves) {
      const devs::Time due = states.back().due();
      const devs::Time time = move.message ? states.back().now + std::min(move.wait, due - states.back().now) : due;
      if (time == devs::infinity || states.back().stopped ||
          (move.message &&
           machine.range_problem(move.message->value, model.inputs[move.message->port].type, states.back().members)))
        return std::nullopt;
      const bool is_tie = move.message && time == due && !loses_ties;
      if (is_tie && !run.events.empty() && run.events.back().step.time == time && !run.events.back().step.bag.empty())
        states.pop_back();
      else
        run.events.push_back({{time, is_tie || !move.message}, devs::derive_key(run.luck, run.events.size())});
      if (std::vector<evaluate::Message>& bag = run.events.back().step.bag; move.message) {
        const auto order = [](const evaluate::Message& m) { return std::pair(m.port, m.index); };
        bag.insert(std::ranges::upper_bound(bag, order(*move.message), {}, order), *move.message);
      }
      states.push_back(explore::follow(machine, states.back(), run.events.back()));
    }
  } catch (const evaluate::Abort& abort) {
    if (const auto* fault = std::get_if<evaluate::Fault>(&abort.why))
      return explore::Witness{std::move(run), *fault};
  }
  return std::nullopt;
}

class BoundedSearch {
public:
  BoundedSearch(const ir::Program& program, const ir::Model& model, std::set<Site> wanted, Solver& solver,
                std::vector<explore::Witness>& found)
      : model_(model), atomic_(*model.atomic()), executor_(program, model), sections_(executor_),
        terms_(executor_.terms), trail_(executor_.trail), solver_(solver), wanted_(std::move(wanted)), found_(found) {}

  void run(const Value::Items* parameters, std::int64_t effort) {
    solver_.begin(terms_, effort);
    given_ = parameters;
    for (std::size_t i = 0; i < model_.parameters.size(); ++i) {
      const ir::TypeId type = model_.parameters[i].type;
      parameters_.push_back(parameters ? executor_.symbols.literal((*parameters)[i], type) : executor_.arbitrary(type));
    }
    sections_.start(parameters_);
    sections_.check_invariants(nullptr);
    now_ = terms_.number(0);
    elapsed_ = executor_.occasion.elapsed;
    lifespan_ = sections_.lifespan();
    trail_.assume(terms_.between(now_, elapsed_, lifespan_));
    while (look_at_last_turn() && turns_.size() < most_transitions && !wanted_.empty() && trail_.state.reach != never)
      encode_turn();
  }

private:
  Term is_port(const Turn& turn, std::int64_t port) { return terms_.equal(turn.port, terms_.number(port)); }

  /// Ends a transition. The timer is carried as one more member, so that merging states merges it too.
  void finish(const State& before, bool keeps) {
    sections_.check_invariants(&before);
    const Symbol timer =
        keeps ? Symbol{lifespan_, executor_.occasion.elapsed} : Symbol{sections_.lifespan(), terms_.number(0)};
    trail_.state.members.back() = timer;
  }

  void encode_input(Turn& turn, std::uint32_t port, const State& before) {
    const ir::Port& input = model_.inputs[port];
    const Term index = turn.indices[port] = sections_.any_index(port);
    const Symbol& message = turn.messages[port] = executor_.arbitrary(input.type);
    if (atomic_.external) {
      const Term contents = executor_.list_of({message}, input.type)[1];
      executor_.occasion.bag = [this, port, index, contents](std::uint32_t asked, Term at) {
        const Term is_here = asked == port ? terms_.equal(at, index) : never;
        return Symbol{terms_.choice(is_here, terms_.number(1), terms_.number(0)), contents};
      };
      sections_.run(atomic_.external);
    } else {
      sections_.run(atomic_.handlers[port], sections_.handler_arguments(port, index, message));
    }
    State other = executor_.take_kept();
    finish(before, false);
    std::swap(other, trail_.state);
    finish(before, true);
    trail_.state = executor_.merge(other.reach, other, trail_.state);
  }

  /// Input comes before the component is due, or in one bag with the last input, unless ties may go to it.
  Term may_arrive(const Turn& turn, Term left) {
    const bool takes_ties =
        explore::may_lose_ties(executor_.program, model_) || atomic_.first_in_a_tie() == ir::Move::Transition::External;
    if (takes_ties)
      return terms_.at_most(turn.wait, left);
    const Term zero = terms_.number(0);
    const Term joins_bag =
        turns_.empty() || atomic_.external ? never : terms_.between(zero, turns_.back().port, turn.port);
    return terms_.either(terms_.less(turn.wait, left), terms_.both(joins_bag, terms_.equal(turn.wait, zero)));
  }

  void encode_turn() {
    const std::size_t ports = model_.inputs.size();
    Turn turn{terms_.fresh(Interval{-1, static_cast<Wide>(ports) - 1}), terms_.fresh(any_length),
              std::vector<Term>(ports), std::vector<Symbol>(ports)};
    const Term left = terms_.subtract(lifespan_, elapsed_);
    const Term infinity = terms_.number(INT64_MAX);
    now_ = terms_.add(now_, turn.wait);
    const Term elapsed = terms_.add(elapsed_, turn.wait);
    executor_.occasion = {now_, elapsed, sections_.remaining(now_, lifespan_, elapsed)};
    trail_.assume(terms_.less(now_, infinity));
    trail_.failures.clear();
    trail_.state.members.resize(atomic_.members.size() + 1);
    const State before = trail_.state;

    trail_.assume(
        terms_.both(is_port(turn, -1), terms_.both(terms_.equal(turn.wait, left), terms_.less(lifespan_, infinity))));
    sections_.run(atomic_.output);
    sections_.run(atomic_.internal);
    finish(before, false);
    for (std::uint32_t port = 0; port < ports; ++port) {
      if (!atomic_.external && !atomic_.handlers[port])
        continue;
      const State others = std::exchange(trail_.state, before);
      trail_.assume(terms_.both(is_port(turn, port), may_arrive(turn, left)));
      encode_input(turn, port, before);
      trail_.state = executor_.merge(is_port(turn, port), trail_.state, others);
    }
    lifespan_ = trail_.state.members.back()->front();
    elapsed_ = trail_.state.members.back()->back();
    turns_.push_back(std::move(turn));
  }

  Value decode(const Symbol& symbol, ir::TypeId type) {
    return executor_.symbols.decode(symbol, type, [&](Term term) { return solver_.value_of(term); });
  }

  std::optional<explore::Witness> replay() {
    explore::Run run;
    for (std::size_t i = 0; i < parameters_.size(); ++i)
      run.parameters.push_back(given_ ? (*given_)[i] : decode(parameters_[i], model_.parameters[i].type));
    std::vector<Move> moves;
    for (const Turn& turn : turns_) {
      moves.push_back({solver_.value_of(turn.wait)});
      if (const std::int64_t port = solver_.value_of(turn.port); port >= 0)
        moves.back().message = {static_cast<std::uint32_t>(port), solver_.value_of(turn.indices[port]),
                                decode(turn.messages[port], model_.inputs[port].type)};
    }
    for (; run.luck < replay_lucks; ++run.luck)
      if (auto witness = replay_moves(executor_.program, model_, run, moves);
          witness && wanted_.contains(site_of(witness->fault)))
        return witness;
    return std::nullopt;
  }

  /// Says whether the solver could answer.
  bool look_at_last_turn() {
    std::vector<Failure> sought = trail_.failures;
    while (true) {
      std::erase_if(sought, [&](const Failure& failure) { return !failure.site || !wanted_.contains(*failure.site); });
      Term any = never;
      for (const Failure& failure : sought)
        any = terms_.either(any, failure.when);
      if (const Answer answer = solver_.ask(any); answer != Answer::Possible)
        return answer == Answer::Impossible;
      const auto met = std::ranges::find_if(sought, [&](const Failure& f) { return solver_.value_of(f.when) != 0; });
      if (met == sought.end())
        return false;
      const Site site = *met->site;
      std::erase_if(sought, [&](const Failure& failure) { return failure.site == site; });
      if (auto witness = replay()) {
        wanted_.erase(site_of(witness->fault));
        found_.push_back(std::move(*witness));
      } else if (++false_leads_[site] == most_false_leads) {
        wanted_.erase(site);
      }
    }
  }

  const ir::Model& model_;
  const ir::Atomic& atomic_;
  Executor executor_;
  Sections sections_;
  Terms& terms_;
  Trail& trail_;
  Solver& solver_;
  std::set<Site> wanted_;
  std::vector<explore::Witness>& found_;
  std::map<Site, int> false_leads_;
  const Value::Items* given_ = nullptr;
  std::vector<Symbol> parameters_;
  std::vector<Turn> turns_;
  Term now_{}, lifespan_{}, elapsed_{};
};

} // namespace

std::vector<explore::Witness> search_for_witnesses(const ir::Program& program, const ir::Model& model,
                                                   const Value::Items* parameters, std::set<Site> wanted,
                                                   Solver& solver, std::int64_t effort) {
  std::vector<explore::Witness> found;
  try {
    BoundedSearch(program, model, std::move(wanted), solver, found).run(parameters, effort);
  } catch (const GiveUp&) {
    return found;
  }
  return found;
}

} // namespace devsc::prove
