#pragma once

// What tracers and the top model's outputs are told.

#include "devs/abi.h"

#include <cstddef>
#include <cstdint>

namespace devs {
extern "C" {

/// Is told of a message as it is emitted, and gives true if that must go no further now.
bool devs_intercept(Context* context, std::uint32_t port, std::uint32_t index, std::uint32_t routes, const void* value);
// These are told of one as it leaves a computed coupling.
void devs_intercept_delivery(Context* context, const Component* receiver, std::uint32_t port, std::uint32_t index,
                             const void* value);
void devs_intercept_routes(Context* context, std::uint32_t routes, const void* value);
void devs_top_output(Context* context, std::uint32_t port, std::uint32_t index, const void* value);

} // extern "C"
} // namespace devs
