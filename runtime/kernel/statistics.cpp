#include "kernel/statistics.h"

#include "collections/value.h"
#include "devs/limits.h"
#include "kernel/context.h"

#include <algorithm>
#include <string>
#include <utility>

namespace devs {

IndexRange indices_of(const Component& component, const StatisticInfo& statistic) {
  if (!statistic.is_array)
    return {.low = 0, .count = 1};
  return {.low = statistic.low_offset != 0 ? slot_of<std::int64_t>(component, statistic.low_offset) : 0,
          .count = slot_of<std::int64_t>(component, statistic.size_offset)};
}

std::string element_name(const StatisticInfo& statistic, IndexRange indices, std::int64_t offset) {
  if (!statistic.is_array)
    return statistic.name;
  const std::string index =
      statistic.labels.size == 0 ? std::to_string(indices.low + offset) : statistic.labels[offset];
  return statistic.name + ("[" + index + "]");
}

Meters::Meters(Context& context, Time warmup) : context_(context), warmup_(warmup) {
  meters_.reserve(1); // so that their address is not null
  context.meters = meters_.data();
}

std::uint32_t Meters::extend(std::vector<Meter>& meters, std::int64_t count) {
  if (count > limits::statistics - std::ssize(meters_) - std::ssize(coupled_meters_))
    throw LimitReached("the network would have more than " + std::to_string(limits::statistics) +
                       " watches and tallies");
  const auto first = static_cast<std::uint32_t>(meters.size());
  meters.resize(first + count, {.since = warmup_});
  return first;
}

std::uint32_t Meters::add(const Component& component) {
  std::int64_t count = 0;
  for (const StatisticInfo& statistic : context_.program->models[component.model].statistics)
    count += meters_per_element(statistic) * std::min(indices_of(component, statistic).count, limits::statistics + 1);
  const std::uint32_t first = extend(meters_, count);
  context_.meters = meters_.data();
  if (context_.program->models[component.model].equations)
    add_feeds(component, first);
  return first;
}

void Meters::add_feeds(const Component& component, std::uint32_t first) {
  for (const StatisticInfo& statistic : context_.program->models[component.model].statistics) {
    const std::int64_t count = meters_per_element(statistic) * indices_of(component, statistic).count;
    for (std::uint32_t element = 0; element < count; ++element)
      meters_[first++].feed = {statistic.feed, &context_, component.id, element};
  }
}

void Meters::feed_coupled_watches(Time until) {
  for (Meter& meter : coupled_meters_)
    meter.catch_up(until);
}

std::uint32_t Meters::add(std::uint32_t instance, const StatisticInfo& watch, IndexRange indices) {
  const Network& network = *context_.network;
  CoupledWatch added{.info = &watch,
                     .indices = indices,
                     .instance = instance,
                     .first_meter = extend(coupled_meters_, indices.count),
                     .first_group = static_cast<std::uint32_t>(network.groups.size()),
                     .first_component = network.component_count};
  for (std::uint32_t group = network.instances[instance].last_group; group != none;
       group = network.groups[group].previous) {
    added.first_group = group;
    added.first_component = network.groups[group].first_id;
  }
  return coupled_watches_.emplace_back(added).first_meter;
}

std::vector<CoupledWatch> Meters::coupled_watches() const {
  std::vector<CoupledWatch> ordered = coupled_watches_;
  std::ranges::sort(ordered, {},
                    [](const CoupledWatch& watch) { return std::pair(watch.first_group, watch.first_meter); });
  return ordered;
}

} // namespace devs
