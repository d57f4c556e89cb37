#pragma once

// A map is an AVL tree whose nodes are the entries of one block, linked by number so that the block can be copied
// whole.

#include "collections/block.h"

#include <vector>

namespace devs {

/// These give the entry, or null.
std::byte* map_find(const TypeInfo& type, const Block* map, const void* key);
const std::byte* map_first(const TypeInfo& type, const Block* map);

/// Gives the element under `key`, ready to be changed. A missing key is added, with an element of zero bytes.
std::byte* map_element(Pool& pool, const TypeInfo& type, Block*& map, const void* key);

/// Moves the element under `key` to `taken`, if there is one.
bool map_remove(Pool& pool, const TypeInfo& type, Block*& map, const void* key, void* taken);

std::vector<const void*> map_in_order(const TypeInfo& type, const Block* map);

} // namespace devs
