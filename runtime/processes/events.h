#pragma once

// What a trace shows of processes and resources.

#include "kernel/context.h"
#include "kernel/process_inspector.h"
#include "processes/scheduler_view.h"

namespace devs {

/// For a process of the current component that has just been started, or whose activity has just changed.
ProcessEvent event_of(const Context& context, std::int64_t process, bool has_begun);

Claims claims_of(const SchedulerView& scheduler, std::int64_t process);

void update_counts(const SchedulerView& scheduler, std::vector<ResourceCounts>& resources);

} // namespace devs
