#pragma once

#include "kernel/network.h"
#include "meters/meter.h"

#include <string>
#include <vector>

namespace devs {

/// Of an array of statistics; any other has the one index 0.
IndexRange indices_of(const Component& component, const StatisticInfo& statistic);
/// As in `beds[icu]`; `offset` counts from the first of the indices.
std::string element_name(const StatisticInfo& statistic, IndexRange indices, std::int64_t offset);

inline std::int64_t meters_per_element(const StatisticInfo& statistic) { return statistic.is_resource ? 3 : 1; }

/// A watch of a coupled component, or an array of them.
struct CoupledWatch {
  const StatisticInfo* info;
  IndexRange indices;
  std::uint32_t instance;
  std::uint32_t first_meter;
  std::uint32_t first_group;     ///< the first to be made once the instance had begun, so it gives their order
  std::uint32_t first_component; ///< likewise
};

/// The meters of a run that gathers statistics. Generated code keeps them up to date.
class Meters {
public:
  Meters(Context& context, Time warmup);

  /// Gives the number of the component's first. Components come in their order.
  std::uint32_t add(const Component& component);
  /// By component, then as its model lists them, then by index.
  std::span<Meter> of_atomics() { return meters_; }

  /// Before time advances, since the next transition of a component replaces the curve that they read.
  void feed_coupled_watches(Time until);

  /// Gives the number of the watch's first.
  std::uint32_t add(std::uint32_t instance, const StatisticInfo& watch, IndexRange indices);
  Meter& coupled_meter(std::uint32_t number) { return coupled_meters_[number]; }
  std::span<Meter> of_instances() { return coupled_meters_; }
  /// Depth first, with those of an instance before those of the instances within it.
  std::vector<CoupledWatch> coupled_watches() const;

private:
  /// Gives the number of the first.
  std::uint32_t extend(std::vector<Meter>& meters, std::int64_t count);

  void add_feeds(const Component& component, std::uint32_t first);

  Context& context_;
  Time warmup_;
  std::vector<Meter> meters_, coupled_meters_;
  std::vector<CoupledWatch> coupled_watches_;
};

} // namespace devs
