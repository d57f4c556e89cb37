#include "processes/events.h"

#include "kernel/network.h"
#include "processes/phrases.h"
#include "text/format.h"

#include <utility>

namespace devs {

ProcessEvent event_of(const Context& context, std::int64_t process, bool has_begun) {
  const SchedulerView scheduler(*context.program, *context.current);
  ProcessEvent event{.kind = ProcessEvent::Kind::Run,
                     .time = context.now,
                     .component = *context.current,
                     .path = context.network->path(*context.current),
                     .name = scheduler.kind(process).name,
                     .row = static_cast<std::size_t>(process),
                     .site = scheduler.point(process).site};
  const Activity activity = scheduler.activity(process);
  if (has_begun) {
    event.kind = ProcessEvent::Kind::Begin;
    event.arguments = scheduler.arguments(process);
    append_fields(event.detail, event.arguments.fields, event.arguments.frame, scheduler.ticks_per_second);
  } else if (activity == Activity::Ended) {
    event.kind = ProcessEvent::Kind::End;
    event.site = nullptr;
  } else if (activity != Activity::Running) {
    event.kind = ProcessEvent::Kind::Wait;
    event.detail = suspension_text(scheduler, process);
    if (activity == Activity::Ready || activity == Activity::Waiting)
      event.due = activity == Activity::Ready ? context.now : scheduler.integer("latest_due");
  }
  return event;
}

Claims claims_of(const SchedulerView& scheduler, std::int64_t process) {
  Claims claims{.held = scheduler.holdings(process)};
  if (scheduler.activity(process) == Activity::Asking)
    claims.wanted = scheduler.needs(scheduler.processes["awaited"][process]).all();
  return claims;
}

void update_counts(const SchedulerView& scheduler, std::vector<ResourceCounts>& resources) {
  const Table table = scheduler.table("resources");
  for (ResourceCounts& known : resources)
    known.has_changed = false;
  while (std::ssize(resources) < table.size())
    resources.push_back({.resource = scheduler.resource_name(std::ssize(resources))});
  for (std::size_t which = 0; which < ResourceCounts::names.size(); ++which) {
    const Table::Column counts = table[ResourceCounts::names[which]];
    for (std::int64_t row = 0; row < table.size(); ++row)
      resources[row].has_changed |= std::exchange(resources[row].counts[which], counts[row]) != counts[row];
  }
}

} // namespace devs
