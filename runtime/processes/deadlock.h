#pragma once

#include "processes/scheduler_view.h"

#include <cstdint>
#include <vector>

namespace devs {

/// Processes of which each waits for the next, and the last for the first; none if there are no such.
///
/// A request waits for the holders of a resource if it, or one ahead of it, asks for more than is free but no more than
/// the capacity. A `together` waits for its unfinished processes.
/// If `more_may_happen`, a cycle counts only if no process outside it and no arm of a `try` could end it.
std::vector<std::int64_t> find_deadlock(const SchedulerView& scheduler, bool more_may_happen);

} // namespace devs
