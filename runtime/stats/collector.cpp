#include "stats/collector.h"

#include "base/bad_input.h"
#include "trace/path_pattern.h"

#include <array>
#include <map>

namespace devs {
namespace {

struct Part {
  const char* suffix;
  bool is_watch, is_time;
};

constexpr std::array<Part, 3> parts_of_a_resource{
    {{".utilisation", true, false}, {".length", true, false}, {".wait", false, true}}};

} // namespace

Collector::Collector(const Simulation& simulation, Measuring measuring)
    : measuring_(std::move(measuring)), ticks_per_second_(simulation.program().ticks_per_second),
      start_(measuring_.warmup) {
  if (Meters* meters = simulation.meters())
    list_series(simulation, *meters);
  if (measuring_.every != 0)
    lay_out_stretches();
  if (measuring_.outline_every != 0)
    outliner_ = Outliner(measuring_, series_, meters_);
  horizon_ = next_horizon();
}

void Collector::add_series(const std::string& path, const StatisticInfo& statistic, IndexRange indices,
                           std::span<Meter> meters) {
  const Part whole{"", statistic.is_watch, statistic.is_time};
  Meter* meter = meters.data();
  for (std::int64_t i = 0; i < indices.count; ++i) {
    const std::string element = element_name(statistic, indices, i);
    for (const Part& part : statistic.is_resource ? std::span<const Part>(parts_of_a_resource) : std::span(&whole, 1)) {
      std::string name = element + part.suffix;
      const auto covers = [&](const std::string& pattern) { return pattern_covers(pattern, path + ("." + name)); };
      if (!measuring_.only.empty() && std::ranges::none_of(measuring_.only, covers)) {
        meter++->switch_off();
        continue;
      }
      series_.push_back({.path = path, .name = std::move(name), .is_watch = part.is_watch, .is_time = part.is_time});
      meters_.push_back(meter++);
    }
  }
}

void Collector::list_series(const Simulation& simulation, Meters& meters) {
  std::span<Meter> left = meters.of_atomics();
  if (measuring_.only.empty())
    series_.reserve(left.size() + meters.of_instances().size());
  std::uint32_t id = 0;
  std::multimap<std::uint32_t, std::pair<const StatisticInfo*, std::span<Meter>>> by_place;
  const auto add_components_before = [&](std::uint32_t end_id) {
    for (; id < end_id && !left.empty(); ++id) {
      const Component& component = simulation.component(id);
      by_place.clear();
      for (const StatisticInfo& statistic : simulation.model_of(component).statistics) {
        by_place.emplace(statistic.place, std::pair(&statistic, left));
        left = left.subspan(indices_of(component, statistic).count * meters_per_element(statistic));
      }
      for (const auto& [place, entry] : by_place)
        add_series(simulation.path(component), *entry.first, indices_of(component, *entry.first), entry.second);
    }
  };
  for (const CoupledWatch& watch : meters.coupled_watches()) {
    add_components_before(watch.first_component);
    add_series(simulation.instance_path(watch.instance), *watch.info, watch.indices,
               meters.of_instances().subspan(watch.first_meter));
  }
  add_components_before(simulation.component_count());
}

void Collector::lay_out_stretches() {
  const std::int64_t rows = measuring_.rows_per_statistic();
  if (std::ssize(series_) > Measuring::most_stretch_rows / rows)
    throw BadInput("--every: " + std::to_string(rows) + " rows for each of " + std::to_string(series_.size()) +
                   " statistics are more than the limit of " + std::to_string(Measuring::most_stretch_rows) +
                   "; take longer stretches, or choose statistics with --stats-only");
  const std::int64_t first = measuring_.cycle != 0 ? 0 : measuring_.first_stretch();
  for (Series& series : series_) {
    series.stretches.resize(rows);
    for (std::int64_t row = 0; row < rows; ++row)
      series.stretches[row].from = (first + row) * measuring_.every;
  }
}

Time Collector::next_horizon() const {
  const Time left = measuring_.until - start_;
  if (measuring_.every != 0) {
    const Time length = measuring_.every - (start_ % measuring_.every);
    return length < left ? start_ + length : infinity;
  }
  if (!measuring_.has_batches)
    return infinity;
  const Time length = std::max<Time>((measuring_.until - measuring_.warmup) / Measuring::batch_count, 1);
  const bool is_last = (start_ - measuring_.warmup) / length == Measuring::batch_count - 1 || length >= left;
  return is_last ? infinity : start_ + length;
}

double Collector::seconds_between(Time start, Time end) const {
  return static_cast<double>(std::max<Time>(end - start, 0)) / static_cast<double>(ticks_per_second_);
}

void Collector::pass_horizon() {
  if (outliner_.horizon() < horizon_)
    return outliner_.pass_horizon();
  if (measuring_.every != 0)
    end_stretch(horizon_);
  else
    end_batch(horizon_);
  start_ = horizon_;
  horizon_ = next_horizon();
}

void Collector::end_stretch(Time end) {
  const std::int64_t row = measuring_.cycle != 0 ? start_ % measuring_.cycle / measuring_.every
                                                 : (start_ / measuring_.every) - measuring_.first_stretch();
  for (std::size_t i = 0; i < series_.size(); ++i) {
    Series& series = series_[i];
    const Summary seen = meters_[i]->summary_at(end, series.is_watch);
    meters_[i]->begin_anew(end);
    Series::Stretch& stretch = series.stretches[row];
    stretch.seconds += seconds_between(start_, end);
    stretch.summary.moments.merge(seen.moments);
    stretch.summary.sketch.merge(seen.sketch);
    series.moments.merge(seen.moments);
    series.sketch.merge(seen.sketch);
  }
}

/// The meters run on, so that the other figures are those of a run without batches.
void Collector::end_batch(Time end) {
  for (std::size_t i = 0; i < series_.size(); ++i) {
    Series& series = series_[i];
    const Moments after = meters_[i]->summary_at(end, series.is_watch).moments;
    const Moments before = std::exchange(series.moments, after);
    const double weight = after.weight - before.weight;
    series.batches.add(weight == 0 ? 0 : mean_between(before, after), weight);
  }
}

std::vector<Series> Collector::finish(Time end) && {
  end = std::max(end, start_ == measuring_.warmup ? 0 : start_); // an interrupt may come between a horizon and a step
  outliner_.finish(end);
  while (horizon_ < end)
    pass_horizon();
  if (measuring_.every != 0)
    end_stretch(end);
  else if (measuring_.has_batches)
    end_batch(end);
  for (std::size_t i = 0; i < series_.size(); ++i) {
    Series& series = series_[i];
    series.seconds = seconds_between(measuring_.warmup, end);
    if (measuring_.every == 0) {
      Summary seen = meters_[i]->summary_at(end, series.is_watch);
      series.moments = seen.moments;
      series.sketch = std::move(seen.sketch);
    }
  }
  return std::move(series_);
}

} // namespace devs
