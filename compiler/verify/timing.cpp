#include "verify/timing.h"

#include <algorithm>

namespace devsc::verify {
namespace {

/// Gathers what a path demands of the times of its steps. Moment 0 is the start, and moment k the k-th step.
class Timetable {
public:
  explicit Timetable(const std::vector<Time>& first_elapsed) {
    for (const Time elapsed : first_elapsed)
      clocks_.push_back({.moment = 0, .value = elapsed});
  }

  void add_step(const Edge& edge, const Timers& timers, std::span<const std::uint32_t> origins) {
    const std::size_t moment = steps_.size();
    steps_.push_back({.time = 0, .bag = edge.move.bag});
    gaps_.push_back({.from = moment - 1, .to = moment, .least = edge.delay == Edge::Delay::Positive ? 1 : 0});
    if (edge.delay == Edge::Delay::None)
      gaps_.push_back({.from = moment, .to = moment - 1, .least = 0});
    for (std::uint32_t clock = 1; clock <= clocks_.size(); ++clock) {
      const Reading& known = clocks_[clock - 1];
      const Time left = timers.lifespans[clock - 1] - known.value;
      const bool expires = std::ranges::count(edge.expired, clock) != 0;
      if (expires)
        gaps_.push_back({.from = known.moment, .to = moment, .least = left});
      gaps_.push_back({.from = moment, .to = known.moment, .least = expires ? -left : 1 - left});
    }
    std::vector<Reading> clocks;
    clocks.reserve(origins.size());
    for (const std::uint32_t origin : origins)
      clocks.push_back(origin == 0 ? Reading{.moment = moment, .value = 0} : clocks_[origin - 1]);
    clocks_ = std::move(clocks);
  }

  /// The least solution, by Bellman and Ford's relaxation. Demands run both ways along the path, and so do the passes.
  std::vector<TimedStep> solve(Budget& budget) {
    for (bool has_changed = true; has_changed; std::ranges::reverse(gaps_)) {
      has_changed = false;
      for (const Gap& gap : gaps_) {
        budget.spend();
        const Time time = add_bounds(steps_[gap.from].time, gap.least);
        if (time == infinity)
          throw Undecided("the shortest way to a violation passes the last tick; choose a coarser `resolution`");
        has_changed |= time > steps_[gap.to].time;
        steps_[gap.to].time = std::max(steps_[gap.to].time, time);
      }
    }
    return {steps_.begin() + 1, steps_.end()};
  }

private:
  struct Reading {
    std::size_t moment;
    Time value;
  };

  struct Gap {
    std::size_t from, to;
    Time least;
  };

  std::vector<TimedStep> steps_{{.time = 0, .bag = 0}};
  std::vector<Reading> clocks_;
  std::vector<Gap> gaps_;
};

bool leads_to(const Edge& edge, const Vertex& vertex) {
  return edge.move.target == vertex.place &&
         (vertex.place == no_id || (edge.target.inputs_taken == vertex.inputs_taken &&
                                    std::ranges::equal(edge.target.zone.bounds(), vertex.zone.bounds())));
}

} // namespace

std::vector<TimedStep> time_path(System& system, SafetySearch& search, const Violation& violation) {
  const Graph& graph = search.graph();
  std::vector<VertexId> path;
  if (violation.kind == Violation::Kind::IllegalStep)
    path.push_back(no_id);
  for (VertexId id = violation.vertex; id != no_id; id = graph.parent(id))
    path.push_back(id);
  std::ranges::reverse(path);

  Timetable timetable(system.machine.first_elapsed());
  Vertex source, target;
  Timers timers;
  for (std::size_t step = 1; step < path.size(); ++step) {
    graph.get(path[step - 1], source);
    if (path[step] == no_id)
      target.place = no_id;
    else
      graph.get(path[step], target);
    system.machine.get_timers(source.place, timers);
    bool is_found = false;
    search.successors().for_each(source, [&](const Edge& edge) {
      if (is_found || !leads_to(edge, target))
        return;
      is_found = true;
      timetable.add_step(edge, timers, search.moves().origins(edge.move));
    });
  }
  return timetable.solve(system.budget);
}

} // namespace devsc::verify
