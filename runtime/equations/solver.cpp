#include "equations/solver.h"

#include "equations/code_probe.h"
#include "equations/stepper.h"

#include <algorithm>
#include <utility>

namespace devs {
namespace {

/// Passes over a flip that is within the noise and that makes no difference, as in a `max` of two equal values.
class SwitchProbe final : public Probe {
public:
  explicit SwitchProbe(Rates& rates) : rates_(rates), system_(rates.system), work_(system_.zeros(2)) {
    // What a gap answers to a nudge of the digits that mean nothing is its noise. Uneven nudges do not cancel.
    Reals nudged = system_.present();
    for (std::size_t i = 0; i < nudged.size(); ++i)
      nudged[i] += ((1e-12 * nudged[i]) + (0.1 * rates.absolute_tolerance())) *
                   (0.5 + (static_cast<double>(i * 618 % 1009) / 1009));
    flip_at(system_.now);
    const Reals gaps = rates.branches.gaps();
    system_.put(nudged.data());
    if (system_.survives([&] { rates.replay(work_.data()); }))
      rates.branches.set_noise(gaps);
  }

  std::optional<std::size_t> flip_at(Time time) override {
    double *held = work_.data(), *real = held + system_.size();
    system_.go_to(time);
    if (!system_.survives([&] { rates_.replay(held); }))
      return rates_.branches.first_flipped().value_or(0);
    const std::optional<std::size_t> flipped = rates_.branches.first_flipped();
    if (!flipped || rates_.branches.has_clear_flip() || !system_.survives([&] { rates_.run_freely(real); }))
      return flipped;
    for (std::size_t i = 0; i < system_.size(); ++i)
      real[i] = (real[i] - held[i]) * rates_.seconds(system_.solution.length);
    constexpr double negligible = 0.01;
    return rates_.excess(real, system_.present().data()).ratio > negligible ? flipped : std::nullopt;
  }

private:
  Rates& rates_;
  System& system_;
  Reals work_;
};

class Planner {
public:
  Planner(Context& context, Component& component) : system_(context, component), solution_(system_.solution) {}

  void plan() {
    if (solution_.length == 0)
      require_one_equation_each();
    if (solution_.is_event_due && solution_.due == system_.now)
      ++solution_.events;
    if (system_.now >= last_step_end) {
      system_.context.passed_last_tick = true;
      solution_.due = infinity;
      return;
    }
    if (!solution_.has_curve() || system_.now >= solution_.end)
      step();
    solution_.due = solution_.end;
    solution_.is_event_due = solution_.last_switch != 0;
    if (system_.info.conditions && solution_.end != infinity)
      find_condition();
  }

private:
  void require_one_equation_each() const {
    const auto bound = [&](std::uint32_t offset) { return slot_of<std::int64_t>(system_.component, offset); };
    const Slice<EquationInfo> all = system_.info.equations;
    for (const EquationInfo* second = all.begin(); second != all.end(); ++second) {
      for (const EquationInfo* first = all.begin(); first != second; ++first) {
        if (first->offset != second->offset)
          continue;
        const std::int64_t item = std::max(bound(first->low_offset), bound(second->low_offset));
        if (item - bound(first->low_offset) < bound(first->size_offset) &&
            item - bound(second->low_offset) < bound(second->size_offset))
          throw Violation(second->site, std::string("`") + second->site->subject + "[" + std::to_string(item) +
                                            "]` has another equation, at line " + std::to_string(first->site->line));
      }
    }
  }

  void step() {
    const std::int64_t previous_switch = solution_.is_disturbed ? 0 : solution_.last_switch;
    solution_.last_switch = 0;
    Rates rates(system_);
    if (const std::optional<std::size_t> unknown = take_step(rates)) {
      ++solution_.events;
      if (are_piling_up(0))
        system_.fail(*unknown, "the solver cannot go on: within a tick, ", " or its derivative is no longer finite");
      return;
    }
    if (rates.branches.size() == 0 || solution_.end == infinity)
      return;
    SwitchProbe probe(rates);
    probe.flip_at(system_.now);
    const std::optional<Flip> flip = search(probe, rates.branches);
    if (!flip)
      return;
    solution_.end = flip->time;
    solution_.last_switch = static_cast<std::int64_t>(flip->branch) + 1;
    solution_.reversals += solution_.last_switch == previous_switch && flip->time == system_.now + 1 ? 1 : 0;
    if (are_piling_up(rates.branches.size()))
      throw Violation(rates.branches.site(flip->branch),
                      "events pile up without end: an equation switches back and forth here (give the switch some "
                      "hysteresis, with a field that a process sets, or make it smooth)");
  }

  void find_condition() {
    CodeProbe probe(system_, [&] { system_.info.conditions(&system_.context, &system_.component, nullptr); });
    probe.record_at(system_.now);
    const std::optional<Flip> flip = search(probe, probe.branches);
    if (!flip)
      return;
    solution_.due = flip->time;
    solution_.is_event_due = true;
    if (are_piling_up(probe.branches.size()))
      throw Violation(probe.branches.site(flip->branch),
                      "events pile up without end: this condition changes again and again in almost no time (let the "
                      "motion come to rest, or give the condition some hysteresis)");
  }

  std::optional<Flip> search(Probe& probe, const Branches& branches) {
    const FlipSearch found = find_flip(probe, branches, system_.now, solution_.end);
    if (found.was_long)
      solution_.next_length = std::min(solution_.next_length, solution_.length);
    return found.first;
  }

  /// Judges the events in batches, which leave room for every branch to flip at nearly the same time.
  bool are_piling_up(std::size_t branches) {
    const auto batch = static_cast<std::int64_t>(1000 + (10 * branches));
    if (solution_.events < batch)
      return false;
    const Time microsecond = system_.context.program->ticks_per_second / 1'000'000;
    const Time least_spacing = std::clamp<Time>(microsecond, 4, 1000);
    const Time passed = system_.now - std::exchange(solution_.events_since, system_.now);
    const std::int64_t events = std::exchange(solution_.events, 0);
    return passed / events < least_spacing || std::exchange(solution_.reversals, 0) > events / 4;
  }

  System system_;
  Solution& solution_;
};

} // namespace

void plan_step(Context& context, Component& component) { Planner(context, component).plan(); }

} // namespace devs
