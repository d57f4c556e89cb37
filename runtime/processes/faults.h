#pragma once

// What the report of a fault says about processes.

#include "kernel/fault.h"
#include "processes/scheduler_view.h"

#include <string>

namespace devs {

/// Whole lines: the process that was running and its calls, and, if processes may be the cause, what most of them are.
std::string explain_fault(const SchedulerView& scheduler, Fault::Kind kind);

/// The processes and lines of a zero-time loop.
std::string loop_members(const SchedulerView& scheduler);

} // namespace devs
