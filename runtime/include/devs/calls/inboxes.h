#pragma once

// Inboxes.

#include "devs/abi.h"

#include <cstddef>
#include <cstdint>

namespace devs {
extern "C" {

// The bag of a port array is a list of structs: an index, then a message.
void devs_sort_bag(const TypeInfo* type, Block* bag);
Block* devs_bag_at(Context* context, const TypeInfo* type, const Block* bag, const TypeInfo* list_type,
                   std::int64_t index);

/// Gives room in `rest` for a second or later message of an inbox, having moved the first there too.
void* devs_grow_inbox(Context* context, const TypeInfo* type, const void* first, Block** rest);
/// Gives room for a message. An inbox holds a lone one in the record, and a list only when there are more.
void* devs_inbox_room(Context* context, const TypeInfo* type, std::uint32_t* count, void* first, Block** rest);

} // extern "C"
} // namespace devs
