#pragma once

#include "kernel/process_inspector.h"

namespace devs {

/// Each warning describes one component, and counts the others.
RequestWarnings warn_of_pending_requests(const Simulation& simulation, ProcessInspector::RunEnd end);

} // namespace devs
