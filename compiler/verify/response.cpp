#include "verify/response.h"

#include "verify/graph.h"

#include <algorithm>

namespace devsc::verify {
namespace {

/// Searches the network together with a stopwatch that runs from a request to its answer.
class ResponseSearch {
public:
  ResponseSearch(System& system, Moves& moves, Sought sought)
      : sought_(sought), successors_(system, moves, sought), graph_(system.budget, successors_.start()) {}

  std::optional<Time> run() {
    const Successors::Visit visit = [&](const Edge& edge) { follow(edge); };
    const Time unbeatable = sought_ == Sought::Most ? infinity : 0;
    while (best_ != unbeatable && graph_.explore_next(source_))
      successors_.for_each(source_, visit);
    return best_;
  }

private:
  void note(Time time) {
    best_ = sought_ == Sought::Most ? std::max(best_.value_or(time), time) : std::min(best_.value_or(time), time);
  }

  void follow(const Edge& edge) {
    const Hearing hearing = edge.move.hearings[source_.waits ? 1 : 0];
    if (hearing.instant)
      note(0);
    if (const std::uint32_t watch = edge.moment.size() - 1; hearing.answered)
      note(sought_ == Sought::Most ? edge.moment.most(watch) : edge.moment.least(watch));
    const VertexId added = graph_.add(edge.target);
    if (added == no_id || !hearing.waits || sought_ == Sought::Least)
      return;

    const Zone& zone = edge.target.zone;
    entry_for(wait_goes_on_, added, char{0}) = source_.waits && !hearing.answered ? 1 : 0;
    VertexId& first = entry_for(first_waiting_, edge.target.place, no_id);
    first = std::min(first, added);
    if (zone.most(zone.size() - 1) == infinity || closes_cycle(added, edge.target, first))
      note(infinity);
  }

  /// Whether the vertex, stopwatch aside, covers an earlier one of the same wait. Each moment of that one then follows
  /// from another of its moments, and as they are finitely many, some run goes round for ever. Conversely, if waits
  /// have no bound the search has an endless path, on which some zone must come again.
  bool closes_cycle(VertexId id, const Vertex& vertex, VertexId first_of_place) {
    while (wait_goes_on_[id] != 0 && id > first_of_place) {
      id = graph_.parent(id);
      if (graph_.place(id) != vertex.place)
        continue;
      graph_.get(id, earlier_);
      if (vertex.inputs_taken <= earlier_.inputs_taken && includes_but_for_last(vertex.zone, earlier_.zone))
        return true;
    }
    return false;
  }

  Sought sought_;
  Successors successors_;
  Graph graph_;
  Vertex source_, earlier_;
  std::vector<char> wait_goes_on_;      ///< by vertex: from its parent
  std::vector<VertexId> first_waiting_; ///< by place
  std::optional<Time> best_;
};

} // namespace

std::optional<Response> measure_response(System& system, const Question& question) {
  Moves moves(system, &question);
  const std::optional<Time> most = ResponseSearch(system, moves, Sought::Most).run();
  if (!most)
    return std::nullopt;
  if (*most == infinity)
    return Response{};
  return Response{.least = ResponseSearch(system, moves, Sought::Least).run().value_or(*most), .most = *most};
}

} // namespace devsc::verify
