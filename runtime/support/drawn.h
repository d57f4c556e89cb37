#pragma once

#include "random/distribution.h"
#include "support/checked.h"

namespace devs {

/// Fails if the arithmetic of the draw did.
[[gnu::always_inline]] inline std::uint64_t word_drawn(Context* context, const Site* site, Drawn drawn) {
  return static_cast<std::uint64_t>(checked(context, site, {static_cast<std::int64_t>(drawn.word), drawn.trouble}));
}

} // namespace devs
