#pragma once

#include "devs/arithmetic.h"
#include "devs/calls.h"
#include "kernel/context.h"

namespace devs {

/// The value of some arithmetic. Any trouble fails the run, except a time past the last tick, which is only noted.
[[gnu::always_inline]] inline std::int64_t checked(Context* context, const Site* site, Outcome outcome) {
  if (outcome.trouble != Trouble::None) [[unlikely]] {
    if (outcome.trouble != Trouble::PastLastTick)
      devs_fail_arithmetic(context, site, outcome.trouble);
    context->passed_last_tick = true;
  }
  return outcome.value;
}

} // namespace devs
