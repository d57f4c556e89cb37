#include "stats/collector.h"

#include "kernel/statistics.h"

namespace devs {

std::vector<Series> collect_series(const Simulation& simulation, Time end) {
  const std::span<const Meter> meters = simulation.meters();
  std::vector<Series> all;
  all.reserve(meters.size());
  for (std::uint32_t id = 0; all.size() < meters.size(); ++id) {
    const Component& component = simulation.component(id);
    for (const StatisticInfo& statistic : simulation.model_of(component).statistics) {
      const std::string path = simulation.path(component), name = statistic.name;
      const IndexRange indices = indices_of(component, statistic);
      for (std::int64_t i = 0; i < indices.count; ++i) {
        const std::string index = statistic.labels.size == 0 ? std::to_string(indices.low + i) : statistic.labels[i];
        Summary summary = meters[all.size()].summary_at(end, statistic.is_watch);
        all.push_back({.path = path,
                       .name = statistic.is_array ? name + "[" + index + "]" : name,
                       .is_watch = statistic.is_watch,
                       .moments = summary.moments,
                       .sketch = std::move(summary.sketch)});
      }
    }
  }
  return all;
}

} // namespace devs
