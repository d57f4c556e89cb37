#pragma once

// Strings.

#include "devs/abi.h"

#include <cstddef>
#include <cstdint>

namespace devs {
extern "C" {

/// Takes `first`, which lets a string that is built piece by piece grow in place.
Block* devs_join(Context* context, const TypeInfo* type, Block* first, const Block* second);
void devs_print(Context* context, const Block* text);
std::int64_t devs_characters(const Block* text);

} // extern "C"
} // namespace devs
