#include "processes/scheduler_view.h"

#include "collections/value.h"
#include "kernel/statistics.h"

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>

namespace devs {
namespace {

Activity activity_named(std::string_view name) {
  constexpr std::array<std::string_view, 8> names{"ended",  "ready",    "running",   "waiting",
                                                  "asking", "watching", "receiving", "joining"};
  const auto* const found = std::ranges::find(names, name);
  if (found == names.end())
    throw std::logic_error("the scheduler has an unknown activity, `" + std::string(name) + "`");
  return static_cast<Activity>(found - names.begin());
}

} // namespace

std::vector<Units> Needs::all() const {
  std::vector<Units> both = required;
  both.insert(both.end(), alternatives.begin(), alternatives.end());
  return both;
}

SchedulerView::SchedulerView(const ProgramInfo& program, const Component& component)
    : component(component), model(program.models[component.model]), info(*model.processes),
      ticks_per_second(program.ticks_per_second), processes(table("processes")), activity_(processes["activity"]),
      point_(processes["point"]) {
  for (const char* variant : activity_.type().variants)
    activities_.push_back(activity_named(variant));
}

std::int64_t SchedulerView::integer(std::string_view field) const {
  const FieldInfo& found = field_named(model.state, field);
  return load_integer(*found.type, field_of(&component, found.offset));
}

Table SchedulerView::table(std::string_view field) const {
  const FieldInfo& found = field_named(model.state, field);
  return {*found.type, field_of(&component, found.offset)};
}

ProcessArguments SchedulerView::arguments(std::int64_t process) const {
  const ProcessKindInfo& its = kind(process);
  if (its.parameter_count == 0)
    return {};
  const Table frames(*its.frames, field_of(&component, its.frames_offset));
  const std::int64_t frame = processes["frame"][process];
  if (!frames.has(frame)) // a fault came while the table was growing
    return {};
  return {.fields = {frames.row_type().fields.data, its.parameter_count}, .frame = frames.row(frame)};
}

std::vector<Units> SchedulerView::holdings(std::int64_t process) const {
  const Table all = table("holdings");
  const Table::Column resource = all["resource"], amount = all["amount"], next = all["next"];
  std::map<std::int64_t, std::int64_t> amounts;
  for (std::int64_t holding = processes["holding"][process]; all.has(holding); holding = next[holding])
    amounts[resource[holding]] += amount[holding];
  std::vector<Units> held;
  held.reserve(amounts.size());
  for (const auto& [which, sum] : amounts)
    held.push_back({which, sum});
  return held;
}

Needs SchedulerView::needs(std::int64_t queue) const {
  const Table all = table("queues").table(queue, "needs");
  const Table::Column resource = all["resource"], amount = all["amount"], is_alternative = all["is_alternative"];
  Needs needed;
  for (std::int64_t need = 0; need < all.size(); ++need)
    (is_alternative[need] != 0 ? needed.alternatives : needed.required).push_back({resource[need], amount[need]});
  return needed;
}

std::string SchedulerView::resource_name(std::int64_t resource) const {
  for (const StatisticInfo& statistic : model.statistics) {
    if (!statistic.is_resource)
      continue;
    const IndexRange indices = indices_of(component, statistic);
    if (resource < indices.count)
      return element_name(statistic, indices, resource);
    resource -= indices.count;
  }
  throw std::logic_error("the scheduler has a resource that was not declared");
}

} // namespace devs
