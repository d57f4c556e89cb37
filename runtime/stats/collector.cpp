#include "stats/collector.h"

#include "kernel/statistics.h"

namespace devs {
namespace {

void add_series(std::vector<Series>& all, const std::string& path, const StatisticInfo& statistic, IndexRange indices,
                std::span<const Meter> meters, Time end) {
  const std::string name = statistic.name;
  for (std::int64_t i = 0; i < indices.count; ++i) {
    const std::string index = statistic.labels.size == 0 ? std::to_string(indices.low + i) : statistic.labels[i];
    Summary summary = meters[i].summary_at(end, statistic.is_watch);
    all.push_back({.path = path,
                   .name = statistic.is_array ? name + "[" + index + "]" : name,
                   .is_watch = statistic.is_watch,
                   .moments = summary.moments,
                   .sketch = std::move(summary.sketch)});
  }
}

} // namespace

std::vector<Series> collect_series(const Simulation& simulation, Time end) {
  const Meters* meters = simulation.meters();
  if (!meters)
    return {};
  std::vector<Series> all;
  std::span<const Meter> left = meters->of_atomics();
  all.reserve(left.size() + meters->of_instances().size());
  std::uint32_t id = 0;
  const auto add_components_before = [&](std::uint32_t end_id) {
    for (; id < end_id && !left.empty(); ++id) {
      const Component& component = simulation.component(id);
      for (const StatisticInfo& statistic : simulation.model_of(component).statistics) {
        const IndexRange indices = indices_of(component, statistic);
        add_series(all, simulation.path(component), statistic, indices, left, end);
        left = left.subspan(indices.count);
      }
    }
  };
  for (const CoupledWatch& watch : meters->coupled_watches()) {
    add_components_before(watch.first_component);
    add_series(all, simulation.instance_path(watch.instance), *watch.info, watch.indices,
               meters->of_instances().subspan(watch.first_meter), end);
  }
  add_components_before(simulation.component_count());
  return all;
}

} // namespace devs
