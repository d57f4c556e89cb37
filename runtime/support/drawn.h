#pragma once

#include "devs/calls.h"
#include "kernel/context.h"
#include "random/distribution.h"

namespace devs {

/// Fails if the arithmetic of the draw did.
[[gnu::always_inline]] inline std::uint64_t word_drawn(Context* context, const Site* site, Drawn drawn) {
  if (drawn.trouble != Trouble::None) [[unlikely]] {
    if (drawn.trouble != Trouble::PastLastTick)
      devs_fail_arithmetic(context, site, drawn.trouble);
    context->passed_last_tick = true;
  }
  return drawn.word;
}

} // namespace devs
