#pragma once

// What any value can do.

#include "devs/abi.h"

#include <cstddef>
#include <cstdint>

namespace devs {
extern "C" {

/// Gives -1, 0 or 1, or 2 for unordered.
std::int32_t devs_compare(const TypeInfo* type, const void* a, const void* b);
void devs_copy(void* to, const void* from, std::size_t size) noexcept;
void devs_retain_value(const TypeInfo* type, const void* value);
void devs_release_value(Context* context, const TypeInfo* type, const void* value);
Block* devs_text(Context* context, const TypeInfo* type, const void* value);
void devs_retain(const Context* context, Block* block);
void devs_release(Context* context, const TypeInfo* type, Block* block);
/// Gives the caller the reference of a field that will be assigned before it is next read. A block that is cheap to
/// copy stays there too.
void devs_take(const Context* context, const TypeInfo* type, Block** place);

} // extern "C"
} // namespace devs
