#include "stats/collector.h"

#include "kernel/statistics.h"

#include <array>
#include <map>

namespace devs {
namespace {

struct Part {
  const char* suffix;
  bool is_watch;
};

constexpr std::array<Part, 3> parts_of_a_resource{{{".utilisation", true}, {".length", true}, {".wait", false}}};

void add_series(std::vector<Series>& all, const std::string& path, const StatisticInfo& statistic, IndexRange indices,
                std::span<const Meter> meters, Time end) {
  const Part whole{"", statistic.is_watch};
  const Meter* meter = meters.data();
  for (std::int64_t i = 0; i < indices.count; ++i) {
    const std::string name = element_name(statistic, indices, i);
    for (const Part& part : statistic.is_resource ? std::span<const Part>(parts_of_a_resource) : std::span(&whole, 1)) {
      Summary summary = meter++->summary_at(end, part.is_watch);
      all.push_back({.path = path,
                     .name = name + part.suffix,
                     .is_watch = part.is_watch,
                     .moments = summary.moments,
                     .sketch = std::move(summary.sketch)});
    }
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
  std::multimap<std::uint32_t, std::pair<const StatisticInfo*, std::span<const Meter>>> by_place;
  const auto add_components_before = [&](std::uint32_t end_id) {
    for (; id < end_id && !left.empty(); ++id) {
      const Component& component = simulation.component(id);
      by_place.clear();
      for (const StatisticInfo& statistic : simulation.model_of(component).statistics) {
        by_place.emplace(statistic.place, std::pair(&statistic, left));
        left = left.subspan(indices_of(component, statistic).count * meters_per_element(statistic));
      }
      for (const auto& [place, entry] : by_place)
        add_series(all, simulation.path(component), *entry.first, indices_of(component, *entry.first), entry.second,
                   end);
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
