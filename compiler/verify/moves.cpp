#include "verify/moves.h"

#include <algorithm>

namespace devsc::verify {

std::span<const Move> Moves::from(PlaceId place, std::span<const std::uint32_t> expired, bool any_due,
                                  bool takes_inputs) {
  key_.assign(expired.begin(), expired.end());
  key_.push_back((2 * place) + (takes_inputs ? 1 : 0));
  const auto [situation, is_new] = situations_.intern(key_);
  if (is_new) {
    find_moves(place, expired, any_due, takes_inputs);
    starts_.push_back(moves_.size());
  }
  return std::span(moves_).subspan(starts_[situation], starts_[situation + 1] - starts_[situation]);
}

void Moves::find_moves(PlaceId place, std::span<const std::uint32_t> expired, bool any_due, bool takes_inputs) {
  const auto pack = [](Hearing hearing) {
    return (hearing.waits ? 1U : 0U) | (hearing.answered ? 2U : 0U) | (hearing.instant ? 4U : 0U);
  };
  effects_.clear();
  for (std::uint32_t bag = any_due ? 0 : 1; bag < (takes_inputs ? system_.bags.size() : 1); ++bag) {
    system_.budget.spend();
    const Move move = take_step(place, expired, bag);
    if (!any_due && changes_nothing(place, move))
      continue;
    const std::array effect{move.target, move.origins, (8 * pack(move.hearings[0])) + pack(move.hearings[1])};
    if (effects_.intern(effect).second)
      moves_.push_back(move);
    if (move.target == no_id)
      return;
  }
}

Move Moves::take_step(PlaceId place, std::span<const std::uint32_t> expired, std::uint32_t bag) {
  Machine& machine = system_.machine;
  Move move{.bag = bag, .hearings = {Hearing{}, Hearing{.waits = true}}};
  system_.bags.get(bag, inputs_);
  move.target = machine.step(place, expired, inputs_, [&](const devs::Message& output) { hear(true, output, move); });
  move.origins = origins_.intern(machine.origins()).first;
  for (const devs::Message& input : inputs_)
    hear(false, input, move);
  return move;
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
  return move.target == place && std::ranges::count(origins(move), 0) == 0 && !move.hearings[0].waits &&
         !move.hearings[1].answered;
}

} // namespace devsc::verify
