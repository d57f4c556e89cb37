#pragma once

#include "devs/abi.h"
#include "meters/meter.h"

namespace devs {

/// A meter as it is read between steps. That of a continuous watch has been fed only up to its component's last
/// transition, so a copy is fed the rest, and reading changes no later figure.
struct Gauge {
  Meter* meter;
  const StatisticInfo* statistic;
  // For a continuous watch:
  Context* context;
  Component* component;
  std::int64_t index;

  Summary summary_at(Time end, bool is_watch) const {
    if (!statistic->measure_curve)
      return meter->summary_at(end, is_watch);
    Meter fed = *meter;
    statistic->measure_curve(context, component, index, &fed, end);
    return fed.summary_at(end, is_watch);
  }
};

} // namespace devs
