#include "verify/moves.h"

#include <algorithm>
#include <fmt/core.h>

namespace devsc::verify {
namespace {

constexpr std::uint32_t most_ways = 10'000'000;

} // namespace

std::span<const Move> Moves::from(const Situation& situation) {
  key_.assign(situation.expired.begin(), situation.expired.end());
  key_.push_back((2 * situation.place) + (situation.takes_inputs ? 1 : 0));
  Remembered& remembered = entry_for(remembered_, situations_.intern(key_).first);
  if (remembered.count != no_id)
    return std::span(moves_).subspan(remembered.first, remembered.count);

  found_.clear();
  effects_.clear();
  timing_count_ = 0;
  is_timed_ = false;
  if (!system_.symmetry) {
    find_moves(situation, nullptr);
  } else {
    for (const Symmetry::Arrangement& arrangement :
         system_.symmetry->orders_of_senders(situation.place, situation.expired, situation.moment))
      if (!find_moves({arrangement.place, {}, situation.moment, situation.any_due, situation.takes_inputs},
                      &arrangement))
        break;
  }
  if (!is_timed_) {
    remembered = {moves_.size(), static_cast<std::uint32_t>(found_.size())};
    moves_.insert(moves_.end(), found_.begin(), found_.end());
  }
  return found_;
}

/// False if the last is illegal.
bool Moves::find_moves(const Situation& situation, const Symmetry::Arrangement* arrangement) {
  Choices& choices = system_.machine.choices();
  for (std::uint32_t bag = situation.any_due ? 0 : 1; bag < (situation.takes_inputs ? system_.bags.size() : 1); ++bag) {
    system_.bags.get(bag, inputs_);
    choices.follow({});
    std::uint32_t ways = 0;
    do {
      system_.budget.spend();
      if (++ways > most_ways)
        throw Undecided(fmt::format("the draws of one step have more than {} combinations", most_ways));
      const Move move = take_step(situation, bag);
      is_timed_ |= system_.machine.is_timed();
      if (situation.any_due || !changes_nothing(situation.place, move))
        add(move, arrangement);
      if (move.target == no_id)
        return false;
    } while (choices.advance());
  }
  return true;
}

Move Moves::take_step(const Situation& situation, std::uint32_t bag) {
  Move move{.bag = bag, .hearings = {Hearing{}, Hearing{.waits = true}}};
  move.target = system_.machine.step(situation.place, situation.expired, situation.moment, inputs_,
                                     [&](const devs::Message& output) { hear(true, output, move); });
  for (const devs::Message& input : inputs_)
    hear(false, input, move);
  return move;
}

void Moves::add(Move move, const Symmetry::Arrangement* arrangement) {
  const auto pack = [](Hearing hearing) {
    return (hearing.waits ? 1U : 0U) | (hearing.answered ? 2U : 0U) | (hearing.instant ? 4U : 0U);
  };
  Machine& machine = system_.machine;
  std::span<const std::uint32_t> origins = machine.origins();
  if (arrangement && move.target != no_id) {
    if (machine.is_timed())
      throw Symmetry::Useless();
    const Symmetry::Arrangement& sorted = system_.symmetry->sorted(move.target);
    key_.clear();
    for (std::size_t clock = 1; clock < sorted.clocks.size(); ++clock)
      key_.push_back(arrangement->clocks[origins[sorted.clocks[clock] - 1]]);
    origins = key_;
    move.target = sorted.place;
  }
  move.origins = origins_.intern(origins).first;
  if (machine.is_timed()) {
    move.timing = timing_count_++;
    Timing& timing = move.timing < timings_.size() ? timings_[move.timing] : timings_.emplace_back();
    timing.zone = machine.zone();
    timing.shifts.assign(machine.shifts().begin(), machine.shifts().end());
  } else if (const std::array effect{move.target, move.origins, (8 * pack(move.hearings[0])) + pack(move.hearings[1])};
             !effects_.intern(effect).second) {
    return;
  }
  move.choices = choices_.intern(machine.choices().taken()).first;
  found_.push_back(move);
}

void Moves::repeat(PlaceId place, std::span<const std::uint32_t> expired, const Zone& moment, const Move& move,
                   const Machine::OutputHandler& on_output) {
  system_.bags.get(move.bag, inputs_);
  system_.machine.choices().follow(choices_[move.choices]);
  system_.machine.step(place, expired, moment, inputs_, on_output);
}

/// An event that is both ends one wait and then begins the next.
void Moves::hear(bool is_output, const devs::Message& message, Move& move) const {
  if (!question_)
    return;
  if (question_->answer.matches(is_output, message)) {
    auto& [fresh, ongoing] = move.hearings;
    fresh.instant |= fresh.waits;
    ongoing.instant |= ongoing.waits && ongoing.answered;
    ongoing.answered = true;
    fresh.waits = ongoing.waits = false;
  }
  if (question_->request.matches(is_output, message))
    for (Hearing& hearing : move.hearings)
      hearing.waits = true;
}

bool Moves::changes_nothing(PlaceId place, const Move& move) const {
  const std::span<const std::uint32_t> origins = system_.machine.origins();
  for (std::uint32_t clock = 1; clock <= origins.size(); ++clock)
    if (origins[clock - 1] != clock || system_.machine.shifts()[clock - 1] != 0)
      return false;
  return move.target == place && !move.hearings[0].waits && !move.hearings[1].answered;
}

} // namespace devsc::verify
