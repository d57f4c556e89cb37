#include "verify/safety.h"

namespace devsc::verify {

SafetySearch::SafetySearch(System& system, bool seeks_deadlock)
    : system_(system), seeks_deadlock_(seeks_deadlock), moves_(system, nullptr), resting_moves_(system, nullptr),
      successors_(system, moves_), graph_(system.budget, successors_.start()) {}

std::optional<Violation> SafetySearch::run() {
  discover(Machine::first_place, 0);
  const Successors::Visit visit = [&](const Edge& edge) { follow(edge); };
  while (!violation_ && graph_.explore_next(source_))
    successors_.for_each(source_, visit);
  return violation_;
}

void SafetySearch::follow(const Edge& edge) {
  if (violation_)
    return;
  if (edge.move.target == no_id) {
    violation_ = {.kind = Violation::Kind::IllegalStep, .vertex = graph_.explored()};
    return;
  }
  if (const VertexId added = graph_.add(edge.target); added != no_id)
    discover(edge.target.place, added);
  if (!violation_ && edge.delay == Edge::Delay::None && edge.move.bag == 0)
    link_in_zero_time(source_.place, edge.target.place);
}

void SafetySearch::discover(PlaceId place, VertexId vertex) {
  PlaceNotes& notes = entry_for(places_, place);
  if (notes.first_vertex != no_id)
    return;
  notes.first_vertex = vertex;
  system_.machine.get_timers(place, timers_);
  if (timers_.any_due)
    return;
  if (!system_.machine.may_end_instant(place))
    violation_ = {.kind = Violation::Kind::IllegalEnd, .vertex = vertex};
  else if (seeks_deadlock_ && timers_.components.empty() && resting_moves_.from(place, {}, false, true).empty())
    violation_ = {.kind = Violation::Kind::Deadlock, .vertex = vertex};
}

/// An instant has only so many inputs, and without them a place in which something is due has one next place, whatever
/// the zone. So a run has endless steps in one instant just if these links close a cycle.
void SafetySearch::link_in_zero_time(PlaceId from, PlaceId to) {
  if (places_[from].next != no_id)
    return;
  PlaceId last = to;
  while (places_[last].ahead != no_id)
    last = places_[last].ahead;
  for (PlaceId passed = to; passed != last;)
    passed = std::exchange(places_[passed].ahead, last);
  places_[from].next = to;
  places_[from].ahead = last;
  if (last != from)
    return;

  Violation loop{.kind = Violation::Kind::ZeroTimeLoop, .vertex = places_[from].first_vertex, .loop_steps = 1};
  for (PlaceId member = to; member != from; member = places_[member].next, ++loop.loop_steps)
    loop.vertex = std::min(loop.vertex, places_[member].first_vertex);
  violation_ = loop;
}

} // namespace devsc::verify
