#include "verify/successors.h"

namespace devsc::verify {

std::vector<Vertex> Successors::starts() {
  std::vector<Vertex> starts;
  for (const Start& start : system_.machine.starts()) {
    starts.push_back({.place = start.place, .is_start = true, .zone = start.zone});
    system_.machine.get_timers(start.place, timers_);
    if (!timers_.any_due)
      starts.back().zone.let_time_pass(timers_.lifespans);
  }
  return starts;
}

void Successors::for_each(const Vertex& source, const Visit& visit) {
  source_ = &source;
  visit_ = &visit;
  expired_.clear();
  system_.machine.get_timers(source.place, timers_);
  if (timers_.any_due) {
    take_moves(source.zone, Edge::Delay::None, source.is_start && !system_.is_classic, source.inputs_taken);
    return;
  }

  // The next step comes before any clock has run out, or a tick after such a moment.
  Zone& quiet = parts_.front();
  quiet = source.zone;
  for (std::uint32_t clock = 1; clock <= timers_.lifespans.size(); ++clock)
    quiet.constrain(clock, 0, add_bounds(timers_.lifespans[clock - 1], -1));
  if (source.is_start || (system_.is_classic && source.inputs_taken < system_.inputs_per_instant))
    take_moves(quiet, Edge::Delay::Any, true, source.inputs_taken);
  quiet.tick();
  split(1, 0);
}

/// Divides the zone at `depth` by whether this clock and each later one has run out.
void Successors::split(std::uint32_t clock, std::size_t depth) {
  Zone& zone = parts_[depth];
  if (clock > timers_.lifespans.size()) {
    // With nothing due, a step with a delay of any length has covered this one, unless it had fewer inputs left.
    const bool is_covered = source_->is_start || (system_.is_classic && source_->inputs_taken == 0);
    if (!expired_.empty() || !is_covered)
      take_moves(zone, Edge::Delay::Positive, !system_.is_classic || expired_.empty(), 0);
    return;
  }
  const Time lifespan = timers_.lifespans[clock - 1];
  if (lifespan == infinity || zone.most(clock) < lifespan)
    return split(clock + 1, depth);
  if (zone.least(clock) < lifespan) {
    if (parts_.size() == depth + 1)
      parts_.emplace_back();
    parts_[depth + 1] = zone;
    parts_[depth + 1].constrain(clock, 0, lifespan - 1);
    split(clock + 1, depth + 1);
  }
  zone.constrain(0, clock, -lifespan);
  expired_.push_back(clock);
  split(clock + 1, depth);
  expired_.pop_back();
}

void Successors::take_moves(const Zone& moment, Edge::Delay delay, bool takes_inputs, std::uint32_t inputs_taken) {
  system_.budget.spend();
  for (const Move& move :
       moves_.from({source_->place, expired_, moment, timers_.any_due || !expired_.empty(), takes_inputs})) {
    const Zone& allowed = move.timing == no_id ? moment : moves_.timing(move)->zone;
    if (move.target != no_id)
      arrive(allowed, move, inputs_taken + (system_.is_classic && move.bag != 0 ? 1 : 0));
    (*visit_)(
        {.delay = delay, .expired = expired_, .moment = moment, .allowed = allowed, .move = move, .target = target_});
  }
}

void Successors::arrive(const Zone& moment, const Move& move, std::uint32_t inputs_taken) {
  const Hearing hearing = move.hearings[source_->waits ? 1 : 0];
  target_.place = move.target;
  target_.inputs_taken = inputs_taken;
  target_.waits = hearing.waits;
  std::span<const std::uint32_t> origins = moves_.origins(move);
  if (hearing.waits) {
    origins_.assign(origins.begin(), origins.end());
    origins_.push_back(source_->waits && !hearing.answered ? source_->zone.size() - 1 : 0);
    origins = origins_;
  }
  Zone& zone = target_.zone;
  zone.rearrange(moment, origins);
  if (const Moves::Timing* timing = moves_.timing(move))
    zone.shift(timing->shifts);
  system_.machine.get_timers(move.target, target_timers_);
  if (!target_timers_.any_due)
    zone.let_time_pass(target_timers_.lifespans);
  if (system_.symmetry)
    system_.symmetry->sort_clocks(move.target, zone);
  if (hearing.waits && sought_ == Sought::Most)
    zone.forget_least(zone.size() - 1);
  else if (hearing.waits)
    zone.forget_most(zone.size() - 1);
}

} // namespace devsc::verify
