#include "verify/response.h"

#include <algorithm>

namespace devsc::verify {

ResponseSearch::ResponseSearch(System& system, Moves& moves, Sought sought)
    : system_(system), moves_(moves), sought_(sought), successors_(system, moves, sought),
      graph_(system.budget, successors_.starts()) {}

std::optional<Time> ResponseSearch::find_bound() {
  const Successors::Visit visit = [&](const Edge& edge) { follow(edge); };
  while (!witness_ && (sought_ == Sought::Most || best_ != 0) && graph_.end() < most_vertices_ &&
         graph_.explore_next(source_))
    successors_.for_each(source_, visit);
  return witness_ ? infinity : best_;
}

void ResponseSearch::find_wait_beyond(Time limit, VertexId most_vertices) {
  most_vertices_ = most_vertices;
  limit_ = limit;
  find_bound();
}

void ResponseSearch::note(Time time) {
  best_ = sought_ == Sought::Most ? std::max(best_.value_or(time), time) : std::min(best_.value_or(time), time);
}

void ResponseSearch::follow(const Edge& edge) {
  if (witness_)
    return;
  const Hearing hearing = edge.move.hearings[source_.waits ? 1 : 0];
  if (hearing.instant)
    note(0);
  if (const std::uint32_t watch = source_.zone.size() - 1; hearing.answered)
    note(sought_ == Sought::Most ? edge.allowed.most(watch) : edge.allowed.least(watch));
  const VertexId added = graph_.add(edge.target);
  if (added == no_id || !hearing.waits || sought_ == Sought::Least)
    return;

  const Time longest = edge.target.zone.most(edge.target.zone.size() - 1);
  if (limit_) {
    if (longest > *limit_)
      witness_ = {.kind = Witness::Kind::LateAnswer, .trail = graph_.trail_to(added), .limit = *limit_};
    return;
  }
  entry_for(wait_goes_on_, added, char{0}) = source_.waits && !hearing.answered ? 1 : 0;
  VertexId& first = entry_for(first_waiting_, edge.target.place, no_id);
  first = std::min(first, added);
  const std::uint32_t steps = longest == infinity ? 0 : loop_steps(added, edge.target, first);
  if (longest == infinity || steps > 0)
    witness_ = {.kind = Witness::Kind::EndlessWait, .trail = graph_.trail_to(added), .loop_steps = steps};
}

/// How far back the vertex, stopwatch aside, covers an earlier one of the same wait; 0 if it covers none. Each moment
/// of that one then follows from another of its moments, and as they are finitely many, some run goes round for ever.
/// Conversely, if waits have no bound the search has an endless trail, on which some zone must come again.
std::uint32_t ResponseSearch::loop_steps(VertexId id, const Vertex& vertex, VertexId first_of_place) {
  for (std::uint32_t steps = 1; wait_goes_on_[id] != 0 && id > first_of_place; ++steps) {
    id = graph_.parent(id);
    if (graph_.place(id) != vertex.place)
      continue;
    graph_.get(id, earlier_);
    if (vertex.inputs_taken <= earlier_.inputs_taken && includes_but_for_last(vertex.zone, earlier_.zone))
      return steps;
  }
  return 0;
}

} // namespace devsc::verify
