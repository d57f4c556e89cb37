#include "verify/safety.h"

#include "processes/deadlock.h"

namespace devsc::verify {

SafetySearch::SafetySearch(System& system, bool seeks_deadlock)
    : system_(system), seeks_deadlock_(seeks_deadlock), moves_(system, nullptr), resting_moves_(system, nullptr),
      successors_(system, moves_), graph_(system.budget, successors_.starts()),
      loops_(system.budget, graph_, successors_) {}

std::optional<Witness> SafetySearch::run() {
  for (VertexId id = 0; id < graph_.end() && !violation_; ++id) {
    graph_.get(id, source_);
    discover(id, source_);
  }
  const Successors::Visit visit = [&](const Edge& edge) { follow(edge); };
  while (!violation_ && graph_.explore_next(source_)) {
    successors_.for_each(source_, visit);
    if (!violation_ && loops_.is_worth_a_look())
      violation_ = loops_.find();
  }
  if (violation_ && violation_->kind == Witness::Kind::ZeroTimeLoop)
    return violation_;
  std::optional<Witness> loop = loops_.find(); // it was complete before any other violation was met
  return loop ? loop : violation_;
}

void SafetySearch::note(Witness::Kind kind, VertexId vertex) {
  violation_ = {.kind = kind, .trail = graph_.trail_to(vertex), .vertex = vertex};
}

void SafetySearch::follow(const Edge& edge) {
  if (violation_)
    return;
  if (edge.move.target == no_id)
    return note(Witness::Kind::IllegalStep, graph_.explored());
  if (const VertexId added = graph_.add(edge.target); added != no_id)
    discover(added, edge.target);
  if (ZeroTimeLoops::is_link(edge) && is_anything_due_[edge.target.place] == Known::Yes)
    loops_.add(source_.place, edge.target.place);
}

void SafetySearch::discover(VertexId id, const Vertex& vertex) {
  Known& is_due = entry_for(is_anything_due_, vertex.place);
  if (is_due != Known::Nothing)
    return;
  Machine& machine = system_.machine;
  machine.get_timers(vertex.place, timers_);
  is_due = timers_.any_due ? Known::Yes : Known::No;
  if (timers_.any_due)
    return;
  if (!(system_.symmetry ? system_.symmetry->may_end_instant(vertex.place)
                         : machine.may_end_instant(machine.slots(vertex.place))))
    note(Witness::Kind::IllegalEnd, id);
  else if (seeks_deadlock_ && has_circular_wait(vertex.place))
    note(Witness::Kind::CircularWait, id);
  else if (seeks_deadlock_ && !timers_.any_running() &&
           resting_moves_.from({vertex.place, {}, vertex.zone, false, true}).empty())
    note(Witness::Kind::Deadlock, id);
}

bool SafetySearch::has_circular_wait(PlaceId place) {
  Machine& machine = system_.machine;
  const devs::ProgramInfo& program = machine.simulation().program();
  return std::ranges::any_of(machine.slots(place), [&](Machine::Slot slot) {
    Known& waits = entry_for(waits_in_circle_, slot / 2);
    if (waits == Known::Nothing) {
      const devs::Component& component = machine.show_local(slot / 2);
      waits = machine.abstraction().has_fixed_resources(component.model) &&
                      !devs::find_deadlock(devs::SchedulerView(program, component), true).empty()
                  ? Known::Yes
                  : Known::No;
    }
    return waits == Known::Yes;
  });
}

} // namespace devsc::verify
