// Under a classic top an input may come before or after any internal step of its instant, and the choice may show only
// much later. The simulator's own order, internal steps first, is tried alone at first, which saves no state. If that
// fails, a depth-first search goes back to the latest choice each time, and never explores a state twice. A network
// with families cannot be put back, so it is started anew and takes the steps up to that choice again.

#include "accept/expectation.h"
#include "accept/journal.h"
#include "accept/verdict.h"
#include "random/stream.h"
#include "text/format.h"

#include <unordered_set>

namespace devs {
namespace {

class OrderSearch : public Listener {
public:
  OrderSearch(const Plan& plan, Host host, bool may_go_back)
      : plan_(plan), host_(host), expected_(plan), may_go_back_(may_go_back),
        replays_(may_go_back && plan.program.make_population) {}

  Verdict judge() {
    if (!start())
      return {.kind = Verdict::Kind::FailedToStart, .reason = run_->finish(Run::Status::Faulted).fault};
    Verdict verdict = search();
    verdict.totals = run_->finish(Run::Status::Finished).totals;
    return verdict;
  }

  bool met_choice() const { return met_choice_; }

  Interests interests() const override { return {.transitions = may_go_back_ && !replays_}; }
  void output(const Message& message) override { produced_.push_back(expected_.text_of(message)); }
  void transitioned(const Component& component, Transition /*kind*/, bool /*rescheduled*/) override {
    if (journal_)
      journal_->note_change(component);
  }

private:
  enum class Move : std::uint8_t { Made, Stuck, Arrived };

  struct Position {
    std::size_t row = 0;
    Time time = 0;
    std::uint64_t steps = 0; ///< in this instant
  };

  /// Where the input is still to be tried before the internal step.
  struct Choice {
    Position position;
    std::size_t mark; ///< in the journal, or how many steps led there
  };

  struct Step {
    Time time;
    std::optional<std::size_t> input_row;
  };

  struct DigestHash {
    std::size_t operator()(const Journal::Digest& digest) const noexcept { return digest[0]; }
  };

  Simulation& simulation() { return run_->simulation(); }

  bool start() {
    run_.emplace(plan_, 0, host_, std::vector<Listener*>{this});
    if (may_go_back_)
      run_->mute(); // the first try has shown its prints
    return run_->start();
  }

  Verdict undecided(const std::string& limit) const {
    return {.kind = Verdict::Kind::Undecided,
            .reason = "the search over the orders of simultaneous events is limited to " + limit +
                      "; the best that it found ends here:\n" + reason_};
  }

  Verdict search() {
    constexpr std::uint64_t most_replayed = 100'000'000;
    const std::size_t most_states = 2'000'000 + (16 * expected_.end());
    for (Move move = Move::Made; move != Move::Arrived;) {
      if (host_.interrupt.requested())
        throw Interrupt::Raised();
      if (move == Move::Stuck && choices_.empty())
        return {.kind = Verdict::Kind::Rejected, .reason = reason_};
      if (move == Move::Stuck && seen_.size() > most_states)
        return undecided(std::to_string(most_states) + " states");
      if (move == Move::Stuck && replayed_ > most_replayed)
        return undecided(std::to_string(most_replayed) + " repeated steps");
      move = move == Move::Stuck ? try_other_order() : move_on();
    }
    return {};
  }

  Move move_on() {
    const Time due = simulation().next_time(), row_time = expected_.time_of(at_.row);
    const Time next = std::min(due, row_time);
    if (next != at_.time && !simulation().end_instant())
      return stuck_at_fault();
    if (simulation().stopped()) {
      const std::size_t output = expected_.next_output(at_.row);
      return output == expected_.end() ? Move::Arrived
                                       : stuck([&] { return expected_.missing(output, "stopped without it"); });
    }
    if (next > plan_.until || next == infinity || may_end_at(next))
      return Move::Arrived;
    if (next != at_.time)
      at_ = {.row = at_.row, .time = next};
    const bool has_input = row_time == at_.time && !plan_.segment.row(at_.row).is_output;
    if (due == at_.time)
      return has_input && !note_choice() ? Move::Stuck : step_inside();
    if (has_input)
      return step_with_input();
    return stuck([&] { return expected_.missing(at_.row, silence_until(due)); });
  }

  /// Whether the segment is used up, and what else happens at that time need not be in it.
  bool may_end_at(Time time) const { return plan_.is_prefix && time == plan_.until && at_.row == expected_.end(); }

  std::string silence_until(Time due) const {
    std::string words = "has no step left at that time; it is ";
    if (due == infinity)
      return words + "waiting for input";
    append_time(words += "next due at ", due, plan_.program.ticks_per_second);
    return words;
  }

  /// False if the search has been here before.
  bool note_choice() {
    met_choice_ = true;
    if (!may_go_back_)
      return true;
    if (!journal_ && !replays_)
      journal_.emplace(simulation());
    const std::size_t mark = replays_ ? steps_.size() : journal_->mark();
    const Journal::Digest state = replays_ ? Journal::digest_of_all(simulation()) : journal_->digest();
    if (!seen_.insert({derive_key(state[0], at_.row), state[1]}).second)
      return false;
    choices_.push_back({at_, mark});
    return true;
  }

  Move try_other_order() {
    at_ = choices_.back().position;
    const std::size_t mark = choices_.back().mark;
    choices_.pop_back();
    if (replays_) {
      replay(mark);
    } else {
      journal_->go_back(mark);
      simulation().resume_at(at_.time, at_.steps);
    }
    return step_with_input();
  }

  /// All of these steps have succeeded before.
  void replay(std::size_t count) {
    steps_.resize(count);
    start();
    replayed_ += count + simulation().component_count();
    for (const Step& step : steps_) {
      produced_.clear();
      run_step(step);
    }
  }

  bool run_step(const Step& step) {
    if (!step.input_row)
      return simulation().step(step.time, {});
    const Message input = plan_.segment.message(*step.input_row);
    return simulation().step(step.time, {&input, 1});
  }

  bool take(const Step& step) {
    ++at_.steps;
    if (replays_)
      steps_.push_back(step);
    return run_step(step);
  }

  Move step_with_input() { return take({.time = at_.time, .input_row = at_.row++}) ? Move::Made : stuck_at_fault(); }

  Move step_inside() {
    produced_.clear();
    if (!take({.time = at_.time}))
      return stuck_at_fault();
    for (const std::string& text : produced_) {
      if (may_end_at(at_.time))
        break;
      if (expected_.time_of(at_.row) != at_.time || !plan_.segment.row(at_.row).is_output)
        return stuck([&] { return expected_.unexpected(at_.row, text, at_.time); });
      if (text != expected_.text_of(at_.row))
        return stuck([&] { return expected_.missing(at_.row, "produced `" + text + "`"); });
      ++at_.row;
    }
    return Move::Made;
  }

  Move stuck_at_fault() {
    return stuck([&] { return expected_.faulted(at_.row == 0 ? 0 : at_.row - 1, *simulation().fault()); });
  }

  /// The order that got furthest is the one to tell about.
  template <class Explain>
  Move stuck(Explain explain) {
    if (reason_.empty() || std::pair(at_.row, at_.time) > std::pair(furthest_.row, furthest_.time)) {
      furthest_ = at_;
      reason_ = explain();
    }
    return Move::Stuck;
  }

  const Plan& plan_;
  Host host_;
  Expectation expected_;
  bool may_go_back_, replays_, met_choice_ = false;
  std::optional<Run> run_;
  Position at_, furthest_;
  std::string reason_;
  std::vector<std::string> produced_;
  std::optional<Journal> journal_;
  std::vector<Step> steps_; ///< so far, if it replays
  std::uint64_t replayed_ = 0;
  std::vector<Choice> choices_;
  std::unordered_set<Journal::Digest, DigestHash> seen_;
};

} // namespace

Verdict judge_in_order(const Plan& plan, Host host) {
  {
    OrderSearch own_order(plan, host, false);
    Verdict verdict = own_order.judge();
    if (verdict.kind != Verdict::Kind::Rejected || !own_order.met_choice())
      return verdict;
  }
  return OrderSearch(plan, host, true).judge();
}

} // namespace devs
