#include "prove/induction.h"

#include "prove/processes.h"
#include "prove/sections.h"

#include <algorithm>

namespace devsc::prove {
namespace {

/// What is known of the lifespan t_s that is running, beyond its being at least 0.
enum class Tie : std::uint8_t {
  Exact,  ///< it is ta(s)
  Finite, ///< if it is finite then so is ta(s)
  None,
};

class Induction {
public:
  Induction(const ir::Program& program, const ir::Model& model, Solver& solver, std::int64_t effort)
      : atomic_(*model.atomic()), executor_(program, model), sections_(executor_), terms_(executor_.terms),
        trail_(executor_.trail), solver_(solver), infinity_(terms_.number(INT64_MAX)) {
    solver.begin(terms_, effort);
  }

  Proofs prove(const std::vector<Obligation>& obligations) {
    encode_start();
    sections_.without_obligations([&] {
      assume_legal_state();
      tie_ = strongest_tie();
      assume_schedule();
    });
    scheduled_ = trail_.state;
    sections_.observe(scheduled_);
    encode_internal();
    for_each_external([&] { encode_end_of_external(); });
    encode_confluent();

    Proofs proofs = sections_.conclude(obligations, solver_);
    if (atomic_.time_advance && proofs.proved.contains(*atomic_.time_advance))
      proofs.needless.insert(*atomic_.time_advance);
    return proofs;
  }

private:
  std::vector<ir::FunctionId> transitions() const {
    std::vector<std::optional<ir::FunctionId>> all = atomic_.handlers;
    all.insert(all.end(), {atomic_.internal, atomic_.external, atomic_.confluent});
    std::vector<ir::FunctionId> present;
    for (const auto& section : all)
      if (section)
        present.push_back(*section);
    return present;
  }

  void reschedule(const State* legal) {
    sections_.check_invariants(legal);
    sections_.lifespan();
  }

  void encode_start() {
    sections_.start_anyhow();
    const State started = trail_.state;
    reschedule(nullptr);
    trail_.state = started;
  }

  /// What no transition changes keeps its value from s0.
  void assume_legal_state() {
    sections_.forget_changes_by(transitions());
    sections_.check_invariants(nullptr);
    legal_ = trail_.state;
  }

  /// Whether the trail's state is tied to the running lifespan, with `ta` evaluated as it was when that began.
  Term is_tied() {
    const Term now = std::exchange(executor_.occasion.now, scheduled_at_);
    Term tied = always;
    if (tie_ == Tie::Exact) {
      tied = terms_.equal(sections_.lifespan(), lifespan_);
    } else if (tie_ == Tie::Finite) {
      const Term runs = terms_.less(lifespan_, infinity_);
      executor_.branch(runs, [&] { tied = terms_.implies(runs, terms_.less(sections_.lifespan(), infinity_)); }, [] {});
    }
    executor_.occasion.now = now;
    return tied;
  }

  void assume_schedule() {
    trail_.state = legal_;
    const Interval finite{0, INT64_MAX - 1};
    scheduled_at_ = terms_.fresh(finite);
    now_ = terms_.fresh(finite);
    lifespan_ = terms_.fresh(any_length);
    elapsed_ = terms_.fresh(any_length);
    trail_.assume(terms_.both(terms_.at_most(scheduled_at_, now_), terms_.at_most(elapsed_, lifespan_)));
    if (!sections_.footprint(atomic_.initialize).statements.contains(ir::StmtKind::SetElapsed))
      trail_.assume(terms_.equal(elapsed_, terms_.subtract(now_, scheduled_at_)));
    trail_.assume(is_tied());
  }

  /// Rescheduling makes either tie true, so it holds always if every `keep` preserves it.
  Tie strongest_tie() {
    const auto keeps = [&](ir::FunctionId id) {
      return sections_.footprint(id).statements.contains(ir::StmtKind::Keep);
    };
    if (!atomic_.time_advance || std::ranges::none_of(transitions(), keeps))
      return Tie::Exact;
    for (const Tie candidate : {Tie::Exact, Tie::Finite}) {
      tie_ = candidate;
      assume_schedule();
      scheduled_ = trail_.state;
      Term broken = never;
      for_each_external([&] {
        trail_.state = executor_.take_kept();
        if (trail_.state.reach == never || !sections_.sees_change(*atomic_.time_advance, legal_))
          return;
        sections_.check_invariants(&legal_);
        const std::size_t first = trail_.failures.size();
        trail_.check(is_tied());
        broken = terms_.either(broken, trail_.failed_since(first));
      });
      if (solver_.refutes(broken))
        return candidate;
    }
    return Tie::None;
  }

  void begin_transition(bool is_due) {
    trail_.state = scheduled_;
    // A due time past the last tick may make `remaining` infinite, but no proof leans on that.
    const Term judged_at = terms_.choice(terms_.fresh(std::nullopt), now_, terms_.number(0));
    executor_.occasion = {now_, elapsed_, sections_.remaining(judged_at, lifespan_, elapsed_)};
    if (is_due)
      trail_.assume(terms_.both(terms_.equal(elapsed_, lifespan_), terms_.less(lifespan_, infinity_)));
  }

  /// Any bag but the empty one.
  void assume_bag() {
    const Term name = terms_.fresh(any_int);
    executor_.occasion.bag = [this, name](std::uint32_t port, Term index) {
      const std::string family = "bag " + std::to_string(port);
      return Symbol{terms_.apply(family, any_length, name, index), terms_.apply(family, any_int, name, index)};
    };
    Term has_message = never;
    for (std::uint32_t port = 0; port < executor_.model.inputs.size(); ++port) {
      const Term index = executor_.model.inputs[port].is_array ? terms_.fresh(any_length) : terms_.number(0);
      has_message = terms_.either(has_message, terms_.less(terms_.number(0), executor_.occasion.bag(port, index)[0]));
    }
    trail_.assume(has_message);
  }

  /// Runs each δext from any legal total state, and then `rest`. A bag is a row of these, as is δcon unless a block.
  template <class Rest>
  void for_each_external(Rest rest) {
    if (atomic_.external) {
      begin_transition(false);
      assume_bag();
      sections_.run(atomic_.external);
      rest();
    }
    for (std::uint32_t port = 0; port < atomic_.handlers.size(); ++port) {
      if (!atomic_.handlers[port])
        continue;
      begin_transition(false);
      sections_.handle_any_message(port);
      rest();
    }
  }

  void encode_end_of_external() {
    State kept = executor_.take_kept();
    reschedule(&legal_);
    std::swap(kept, trail_.state);
    sections_.check_invariants(&legal_);
    if (!atomic_.is_internal_overdue())
      return;
    // Here δint follows δext whatever lifespan that has left, even an infinite one.
    trail_.state = executor_.merge(kept.reach, kept, trail_.state);
    const State before = trail_.state;
    sections_.run(atomic_.internal);
    reschedule(&before);
  }

  void encode_internal() {
    begin_transition(true);
    sections_.run(atomic_.output);
    sections_.run(atomic_.internal);
    reschedule(&legal_);
  }

  void encode_confluent() {
    if (!atomic_.confluent)
      return;
    begin_transition(true);
    assume_bag();
    sections_.run(atomic_.confluent);
    reschedule(&legal_);
  }

  const ir::Atomic& atomic_;
  Executor executor_;
  Sections sections_;
  Terms& terms_;
  Trail& trail_;
  Solver& solver_;
  Term infinity_;
  Tie tie_ = Tie::None;
  State legal_;     ///< any legal state
  State scheduled_; ///< the same, with what is known of the four times below
  Term scheduled_at_{}, now_{}, lifespan_{}, elapsed_{};
};

} // namespace

Proofs prove_by_induction(const ir::Program& program, const ir::Model& model,
                          const std::vector<Obligation>& obligations, Solver& solver, std::int64_t effort) {
  try {
    if (model.atomic()->processes)
      return prove_processes(program, model, obligations, solver, effort);
    return Induction(program, model, solver, effort).prove(obligations);
  } catch (const GiveUp&) {
    return {};
  }
}

} // namespace devsc::prove
