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

/// Reads the text as `--set` would into `value`, which is zero bytes, and says whether it could.
bool devs_parse(Context* context, const TypeInfo* type, const Block* text, void* value);

/// The type of each `devs_boxed_NAME` of devs/natives.h. `strings` describes `list<string>`.
using BoxedNative = std::uint64_t(Context* context, const Site* site, const TypeInfo* strings,
                                  const std::uint64_t* words);

} // extern "C"
} // namespace devs
