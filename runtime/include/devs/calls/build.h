#pragma once

// Making the network, or a member of a family; see kernel/builder.h.

#include "devs/abi.h"
#include "devs/routes.h"

#include <cstddef>
#include <cstdint>

namespace devs {
extern "C" {

std::uint32_t devs_add_group(Context* context, std::uint32_t owner, std::uint32_t declaration,
                             const IndexRange* ranges);
std::uint64_t devs_stream_key(Context* context, std::uint32_t group, std::uint32_t element);
void devs_enter_instance(Context* context, const Site* site, std::uint32_t instance);
void devs_leave_instance(Context* context, std::uint32_t instance);
void devs_size_port(Context* context, const Site* site, std::uint32_t node, std::int64_t size);
/// The next of the current instance.
void devs_add_bound(Context* context, std::int64_t bound);
/// Bound number k is the int at `bound_offset(k)` from here.
const void* devs_instance_bounds(const Context* context, std::uint32_t instance);
void devs_add_edge(Context* context, std::uint32_t from, std::uint32_t kind, std::uint32_t target, std::uint32_t index);
/// The environment takes over the values in it.
std::uint32_t devs_add_environment(Context* context, std::uint32_t kind, const std::uint64_t* words,
                                   std::uint32_t count);
void devs_select(Context* context, std::uint32_t group, std::uint32_t element);
/// Checks the first elapsed time of the current component, and gives what remains of its lifespan.
Time devs_start_late(Context* context, const Site* site, Time lifespan, Time elapsed);

} // extern "C"
} // namespace devs
