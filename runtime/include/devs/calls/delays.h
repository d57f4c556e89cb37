#pragma once

// Couplings with `after`; see kernel/post.h.

#include "devs/abi.h"
#include "devs/routes.h"

#include <cstdint>

namespace devs {
extern "C" {

Post* devs_make_post(Context* context);
/// Gives `infinity` for a message that never arrives.
Time devs_arrival_time(Context* context, const Site* site, Time delay);
/// `holder` is the instance that has the coupling. The letter takes over the contents.
void devs_post(Context* context, std::uint32_t delay, std::uint32_t holder, std::uint32_t target, Vertex destination,
               Time arrival, const void* contents);
void devs_count_dropped(Context* context);

} // extern "C"
} // namespace devs
