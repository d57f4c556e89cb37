#pragma once

#include "check/context.h"

namespace devsc::check {

/// Applies the rules that look into the processes that a process calls. Every body must have been checked.
void check_process_calls(const AtomicInfo& atomic);

} // namespace devsc::check
