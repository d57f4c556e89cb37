#include "kernel/statistics.h"

#include "collections/value.h"
#include "devs/limits.h"
#include "kernel/context.h"

#include <string>

namespace devs {

IndexRange indices_of(const Component& component, const StatisticInfo& statistic) {
  if (!statistic.is_array)
    return {.low = 0, .count = 1};
  return {.low = statistic.is_watch ? slot_of<std::int64_t>(component, statistic.low_offset) : 0,
          .count = slot_of<std::int64_t>(component, statistic.size_offset)};
}

Meters::Meters(Context& context, Time warmup) : context_(context), warmup_(warmup) {
  meters_.reserve(1); // so that their address is not null
  context.meters = meters_.data();
}

std::uint32_t Meters::add(const Component& component) {
  const auto first = static_cast<std::uint32_t>(meters_.size());
  std::int64_t end = first;
  for (const StatisticInfo& statistic : context_.program->models[component.model].statistics) {
    const std::int64_t count = indices_of(component, statistic).count;
    if (count > limits::statistics - end)
      throw LimitReached("the network would have more than " + std::to_string(limits::statistics) +
                         " watches and tallies");
    end += count;
  }
  meters_.resize(end, {.since = warmup_});
  context_.meters = meters_.data();
  return first;
}

} // namespace devs
