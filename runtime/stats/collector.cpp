#include "stats/collector.h"

#include "collections/value.h"
#include "devs/limits.h"

#include <algorithm>
#include <cstring>

namespace devs {
namespace {

struct Indices {
  std::int64_t low = 0, size = 1;
};

Indices indices_of(const Component& component, const StatisticInfo& statistic) {
  Indices indices;
  if (!statistic.is_array)
    return indices;
  if (statistic.evaluate)
    std::memcpy(&indices.low, field_of(&component, statistic.low_offset), sizeof indices.low);
  std::memcpy(&indices.size, field_of(&component, statistic.size_offset), sizeof indices.size);
  indices.size = std::max<std::int64_t>(indices.size, 0);
  return indices;
}

} // namespace

Listener::Interests Collector::interests() const {
  Interests wanted;
  for (const ModelInfo& model : program_.models) {
    wanted.transitions |= model.watches.size != 0;
    wanted.samples |= model.tallies.size != 0;
  }
  return wanted;
}

void Collector::started(Simulation& simulation) {
  simulation_ = &simulation;
  for (std::uint32_t id = 0; id < simulation.component_count(); ++id) {
    const Component& component = simulation.component(id);
    first_series_.push_back(series_.size());
    first_tally_.push_back(tally_series_.size());
    add_series(component, program_.models[component.model].watches);
    add_series(component, program_.models[component.model].tallies);
    levels_.resize(series_.size());
    read_watches(component);
  }
}

void Collector::add_series(const Component& component, Slice<StatisticInfo> statistics) {
  for (const StatisticInfo& statistic : statistics) {
    const Indices indices = indices_of(component, statistic);
    if (indices.size > limits::statistics - std::ssize(series_))
      throw LimitReached("the network would have more than " + std::to_string(limits::statistics) +
                         " watches and tallies");
    if (!statistic.evaluate)
      tally_series_.push_back(series_.size());
    const std::string path = simulation_->path(component), name = statistic.name;
    for (std::int64_t i = 0; i < indices.size; ++i)
      series_.push_back({.path = path,
                         .name = statistic.is_array ? name + "[" + std::to_string(indices.low + i) + "]" : name,
                         .is_watch = statistic.evaluate != nullptr});
  }
}

void Collector::transitioned(const Component& component, Transition /*kind*/, bool /*rescheduled*/) {
  read_watches(component);
}

void Collector::read_watches(const Component& component) {
  const Slice<StatisticInfo> watches = program_.models[component.model].watches;
  std::size_t series = first_series_[component.id];
  for (std::uint32_t watch = 0; watch < watches.size; ++watch) {
    const Indices indices = indices_of(component, watches[watch]);
    for (std::int64_t i = 0; i < indices.size; ++i, ++series) {
      const double value = simulation_->watch(component, watch, indices.low + i);
      if (value == levels_[series].value)
        continue;
      const Time now = simulation_->now();
      add_level(series_[series], levels_[series], now);
      levels_[series] = {.value = value, .since = now};
    }
  }
}

void Collector::add_level(Series& series, Level level, Time until) const {
  if (const Time lasted = until - std::max(level.since, warmup_); lasted > 0)
    series.add(level.value, static_cast<double>(lasted));
}

void Collector::sampled(std::uint32_t component, std::uint32_t tally, std::uint32_t index, double value) {
  if (simulation_->now() >= warmup_)
    series_[tally_series_[first_tally_[component] + tally] + index].add(value, 1);
}

std::vector<Series> Collector::results(Time end) const {
  std::vector<Series> results = series_;
  for (std::size_t i = 0; i < results.size(); ++i)
    if (results[i].is_watch)
      add_level(results[i], levels_[i], end);
  return results;
}

} // namespace devs
