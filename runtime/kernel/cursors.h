#pragma once

// Copies of the context's list ends, which the loops of a step keep in registers.

#include "kernel/context.h"

#include <cstdint>

namespace devs {

struct Outbox {
  Component** active_end;
  std::uint64_t messages;
};

struct Rescheduled {
  Component** soon_end;
  Timer* later_end;
};

} // namespace devs
