#include "verify/timing.h"

#include <algorithm>
#include <map>

namespace devsc::verify {
namespace {

/// Gathers what a trail demands of its *moments*: the start, each step, and each instant that a step makes up.
class Timetable {
public:
  explicit Timetable(const Course& start) { add_course(start, false, false); }

  void add_step(const Edge& edge, const Timers& timers, const Course& course, bool waited) {
    const std::size_t before = now_;
    pass_time(edge.delay == Edge::Delay::Positive ? 1 : 0);
    steps_.emplace_back(now_, edge.move.bag);
    if (edge.delay == Edge::Delay::None)
      gaps_.push_back({.from = now_, .to = before, .least = 0});
    for (std::uint32_t clock = 1; clock <= timers.lifespans.size(); ++clock) {
      const Time lifespan = timers.lifespans[clock - 1];
      const bool expires = std::ranges::count(edge.expired, clock) != 0;
      if (expires)
        demand({0, clock, -lifespan});
      if (lifespan != infinity)
        demand({clock, 0, expires ? lifespan : lifespan - 1});
    }
    const Hearing hearing = edge.move.hearings[waited ? 1 : 0];
    add_course(course, hearing.waits, waited && !hearing.answered);
  }

  /// Has time pass, with no step, until the wait has lasted longer than the limit.
  void outwait(const Timers& timers, Time limit) {
    pass_time(0);
    for (std::uint32_t clock = 1; clock <= timers.lifespans.size(); ++clock)
      if (timers.lifespans[clock - 1] != infinity)
        demand({clock, 0, timers.lifespans[clock - 1]});
    demand({0, static_cast<std::uint32_t>(clocks_.size() - 1), -limit - 1});
  }

  /// The least solution, by Bellman and Ford's relaxation. Demands run both ways along the trail, and so do the passes.
  Script solve(Budget& budget) {
    for (bool has_changed = true; has_changed; std::ranges::reverse(gaps_)) {
      has_changed = false;
      for (const Gap& gap : gaps_) {
        budget.spend();
        const Time time = add_bounds(times_[gap.from], gap.least);
        if (time == infinity)
          throw Undecided("the shortest way to a violation passes the last tick; choose a coarser `resolution`");
        has_changed |= time > times_[gap.to];
        times_[gap.to] = std::max(times_[gap.to], time);
      }
    }
    Script script;
    for (const auto& [moment, bag] : steps_)
      script.steps.push_back({times_[moment], bag});
    for (Pending& draw : draws_) {
      if (draw.moment != 0)
        draw.outcome.word = times_[draw.moment] - times_[draw.since] + draw.offset;
      script.draws.push_back(draw.outcome);
    }
    return script;
  }

private:
  /// A clock had this value at that moment.
  struct Reading {
    std::size_t moment;
    Time value;
  };

  struct Gap {
    std::size_t from, to;
    Time least;
  };

  /// A time from an interval is the gap between two moments, plus an offset. One that is stored is decided by its last
  /// use, which knows all that the earlier ones have asked of it.
  struct Pending {
    Script::Outcome outcome;
    std::size_t moment = 0, since = 0;
    Time offset = 0;
  };

  /// The draw is this much more than some duration.
  struct Share {
    std::size_t draw;
    Time offset;
  };

  void pass_time(Time least) {
    gaps_.push_back({.from = now_, .to = times_.size(), .least = least});
    now_ = times_.size();
    times_.push_back(0);
    clocks_[0].moment = now_;
  }

  void demand(Assumptions::Guard guard) {
    const Reading &i = clocks_[guard.i], &j = clocks_[guard.j];
    gaps_.push_back(
        {.from = j.moment, .to = i.moment, .least = add_bounds(add_bounds(i.value, -j.value), -guard.bound)});
  }

  void add_course(const Course& course, bool waits, bool wait_goes_on) {
    const std::size_t watch = clocks_.size() - 1;
    for (std::uint32_t count = 0; count < course.assumptions.new_variables; ++count) {
      clocks_.push_back({.moment = times_.size(), .value = 0});
      times_.push_back(-infinity);
    }
    for (const Assumptions::Guard guard : course.assumptions.guards)
      demand(guard);
    add_draws(course);
    std::vector<Reading> clocks{clocks_[0]};
    for (std::size_t clock = 0; clock < course.origins.size(); ++clock) {
      clocks.push_back(clocks_[course.origins[clock]]);
      clocks.back().value += course.shifts[clock];
    }
    if (waits)
      clocks.push_back(clocks_[wait_goes_on ? watch : 0]);
    clocks_ = std::move(clocks);
  }

  void add_draws(const Course& course) {
    std::map<std::uint32_t, Share> by_variable;
    for (const Draw& draw : course.draws) {
      if (draw.variable != no_id)
        by_variable[draw.variable] = {draws_.size(), 0};
      draws_.push_back({{steps_.size(), draw.component, draw.kind, draw.word}});
    }
    for (const Assumptions::Link& link : course.assumptions.loaded)
      by_variable[link.variable] = stored_.at({link.component, link.entry});
    for (const auto& [variable, share] : by_variable)
      draws_[share.draw] = {draws_[share.draw].outcome, clocks_[variable].moment, now_, share.offset};
    for (const Assumptions::Link& link : course.assumptions.stored) {
      const Share share = by_variable.at(link.variable);
      stored_[{link.component, link.entry}] = {share.draw, share.offset - link.offset};
    }
  }

  std::vector<Time> times_{0}; ///< by moment
  std::size_t now_ = 0;
  std::vector<Reading> clocks_{{0, 0}};
  std::vector<Gap> gaps_;
  std::vector<std::pair<std::size_t, std::uint32_t>> steps_; ///< each a moment and a bag
  std::vector<Pending> draws_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, Share> stored_; ///< by component and entry
};

bool is_same(const Vertex& a, const Vertex& b) {
  return a.place == b.place && a.inputs_taken == b.inputs_taken && a.waits == b.waits &&
         std::ranges::equal(a.zone.bounds(), b.zone.bounds());
}

} // namespace

Script time_trail(System& system, Successors& successors, Moves& moves, const Witness& witness) {
  std::vector<const Vertex*> trail(witness.trail.size());
  std::ranges::transform(witness.trail, trail.begin(), [](const Vertex& vertex) { return &vertex; });
  if (witness.kind == Witness::Kind::IllegalStep)
    trail.push_back(nullptr);
  const std::size_t step_count = trail.size() - 1;
  // A second round settles the draws that the first leaves for it.
  for (std::uint32_t step = 0; witness.kind == Witness::Kind::ZeroTimeLoop && step < witness.loop_steps; ++step)
    trail.push_back(trail[trail.size() - witness.loop_steps]);

  const std::vector<Vertex> starts = successors.starts();
  const auto start = std::ranges::find_if(starts, [&](const Vertex& each) { return is_same(each, *trail[0]); });
  Timetable timetable(system.machine.starts()[start - starts.begin()].course);
  Timers timers;
  for (std::size_t step = 1; step < trail.size(); ++step) {
    const Vertex& source = *trail[step - 1];
    system.machine.get_timers(source.place, timers);
    bool is_found = false;
    for (const bool may_answer : {false, true}) { // a wait that can go on is meant to
      successors.for_each(source, [&](const Edge& edge) {
        const bool leads_there =
            edge.move.target == no_id ? !trail[step] : trail[step] && is_same(edge.target, *trail[step]);
        if (is_found || !leads_there || (source.waits && edge.move.hearings[1].answered && !may_answer))
          return;
        is_found = true;
        moves.repeat(source.place, edge.expired, edge.moment, edge.move, [](const devs::Message&) {});
        timetable.add_step(edge, timers, system.machine.course(), source.waits);
      });
      if (is_found)
        break;
    }
  }
  if (witness.kind == Witness::Kind::LateAnswer) {
    system.machine.get_timers(trail.back()->place, timers);
    timetable.outwait(timers, witness.limit);
  }
  Script script = timetable.solve(system.budget);
  script.steps.resize(step_count);
  std::erase_if(script.draws, [&](const Script::Outcome& draw) { return draw.step > step_count; });
  return script;
}

Script time_start(const Start& start, Budget& budget) { return Timetable(start.course).solve(budget); }

} // namespace devsc::verify
