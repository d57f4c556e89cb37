#pragma once

#include "kernel/network.h"
#include "meters/meter.h"

#include <vector>

namespace devs {

/// Of an array of statistics; any other has the one index 0.
IndexRange indices_of(const Component& component, const StatisticInfo& statistic);

/// The meters of a run that gathers statistics: by component, then as its model lists them, then by index. Generated
/// code keeps them up to date.
class Meters {
public:
  Meters(Context& context, Time warmup);

  /// Gives the number of the component's first. Components come in their order.
  std::uint32_t add(const Component& component);
  std::span<const Meter> all() const { return meters_; }

private:
  Context& context_;
  Time warmup_;
  std::vector<Meter> meters_;
};

} // namespace devs
