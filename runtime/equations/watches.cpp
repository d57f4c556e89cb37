#include "equations/watches.h"

#include "equations/code_probe.h"
#include "equations/quadrature.h"
#include "kernel/network.h"
#include "kernel/observers.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace devs {

void feed_atomic_watch(Context& context, AtomicReading reading, Meter& meter, Time until) {
  Component& component = context.network->component(meter.feed.owner);
  const auto& solution = slot_of<Solution>(component, equations_of(context, component).solution_offset);
  Time from = std::max(meter.since, solution.start);
  if (!solution.has_curve() || from >= until)
    return;
  System system(context, component);
  Reading latest;
  const auto read = [&] { latest.value = reading(&context, &component, meter.feed.part, &latest.weight); };
  CodeProbe probe(system, read);
  bool is_held = true;
  const auto read_at = [&](double ticks) {
    system.put_curve(ticks);
    is_held ? probe.branches.begin_replay() : probe.branches.begin_free_run();
    read();
    latest.weight = std::max(latest.weight, 0.0); // it may pass zero in the last tick before a flip
    return latest;
  };
  system.survives([&] {
    constexpr int most_flips = 4096; // beyond which they are as good as a smooth slope
    for (int flips = 0; from < until; ++flips) {
      is_held = flips < most_flips;
      probe.record_at(from);
      const std::optional<Flip> flip = is_held ? find_flip(probe, probe.branches, from, until).first : std::nullopt;
      const Time to = flip ? flip->time : until;
      Quadrature(meter, read_at)
          .add(static_cast<double>(from - solution.start), static_cast<double>(to - solution.start));
      from = to;
    }
  });
  meter.since = until;
}

void feed_coupled_watch(Context& context, CoupledReading reading, Meter& meter, Time until) {
  const Time from = meter.since;
  if (from >= until)
    return;
  const auto before = std::tuple(context.now, context.current, context.instance, context.call_depth);
  context.current = nullptr;
  context.instance = meter.feed.owner;
  const auto read_at = [&](double ticks) {
    context.now = ticks < static_cast<double>(until - from) ? from + std::llround(ticks) : until;
    Reading found;
    found.value = reading(&context, context.environments + meter.feed.part, &found.weight);
    return found;
  };
  context.observers->ignore_reads([&] {
    try {
      Quadrature(meter, read_at).add(0, static_cast<double>(until - from));
    } catch (const Violation&) { // NOLINT(bugprone-empty-catch): see the header
    }
  });
  std::tie(context.now, context.current, context.instance, context.call_depth) = before;
  meter.since = until;
}

} // namespace devs
