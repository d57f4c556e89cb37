#include "kernel/statistics.h"

#include "collections/value.h"
#include "devs/limits.h"
#include "kernel/builder.h"
#include "kernel/context.h"

#include <algorithm>
#include <array>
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

std::int64_t meter_count(const ModelInfo& model, const Component& component) {
  std::int64_t count = 0;
  for (const StatisticInfo& statistic : model.statistics)
    count += meters_per_element(statistic) * std::min(indices_of(component, statistic).count, limits::statistics + 1);
  return count;
}

Aspect aspect_of(const StatisticInfo& statistic, std::int64_t meter) {
  static constexpr std::array<Aspect, 3> of_a_resource{
      {{".utilisation", true, false}, {".length", true, false}, {".wait", false, true}}};
  return statistic.is_resource ? of_a_resource[meter] : Aspect{"", statistic.is_watch, statistic.is_time};
}

Meters::Meters(Context& context, Time warmup) : context_(context), warmup_(warmup) {
  meters_.reserve(1); // so that their address is not null
  context.meters = meters_.data();
}

std::uint32_t Meters::allot(std::uint32_t table, std::vector<Meter>& meters, std::int64_t count) {
  const auto check = [&](std::int64_t total) {
    if (total > limits::statistics)
      throw LimitReached("the network would have more than " + std::to_string(limits::statistics) +
                         " watches and tallies");
  };
  check(count);
  const std::uint32_t first = context_.builder->allot(table, count, [&](std::uint32_t room) {
    check(room + std::ssize(meters_) + std::ssize(coupled_meters_));
    meters.resize(meters.size() + room);
    return static_cast<std::uint32_t>(meters.size() - room);
  });
  for (Meter& meter : std::span(meters).subspan(first, count))
    meter.since = std::max(warmup_, context_.now);
  return first;
}

std::uint32_t Meters::add(const Component& component) {
  const std::uint32_t first =
      allot(Recycler::Meters, meters_, meter_count(context_.program->models[component.model], component));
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
                     .first_meter = allot(Recycler::CoupledMeters, coupled_meters_, indices.count),
                     .first_group = static_cast<std::uint32_t>(network.groups.size())};
  if (context_.builder->member() != none)
    return member_watches.emplace_back(added).first_meter;
  for (std::uint32_t group = network.instances[instance].last_group; group != none;
       group = network.groups[group].previous)
    added.first_group = group;
  return coupled_watches_.emplace_back(added).first_meter;
}

std::span<Meter> Meters::of(const Component& component, const StatisticInfo& statistic) {
  const ModelInfo& model = context_.program->models[component.model];
  const auto count_of = [&](const StatisticInfo& one) {
    return meters_per_element(one) * indices_of(component, one).count;
  };
  std::size_t first = slot_of<std::uint32_t>(component, model.meters_offset);
  for (const StatisticInfo& earlier : std::span(model.statistics.begin(), &statistic))
    first += count_of(earlier);
  return of_atomics().subspan(first, count_of(statistic));
}

void Meters::begin_anew(Time time) {
  warmup_ = time;
  for (std::vector<Meter>* meters : {&meters_, &coupled_meters_})
    for (Meter& meter : *meters)
      meter.begin_anew(time);
  if (member_rows)
    std::ranges::fill(member_rows->of_deleted(), Summary());
}

std::vector<CoupledWatch> Meters::coupled_watches() const {
  std::vector<CoupledWatch> ordered = coupled_watches_;
  std::ranges::sort(ordered, {},
                    [](const CoupledWatch& watch) { return std::pair(watch.first_group, watch.first_meter); });
  return ordered;
}

} // namespace devs
