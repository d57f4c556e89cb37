#pragma once

// Changes to a ring that is not shared. Each moves whichever side of the index is shorter, so both ends are O(1).

#include "collections/block.h"

namespace devs {

/// Gives a new, uninitialised entry at `index`. The ring has room for it.
std::byte* open_gap(const TypeInfo& type, Block* ring, std::uint32_t index);

/// Forgets the entry at `index`.
void close_gap(const TypeInfo& type, Block* ring, std::uint32_t index);

/// The same for the first entry, which stays readable until the ring next changes.
inline const std::byte* drop_front(const TypeInfo& type, Block* ring) {
  const std::byte* entry = ring_entry(type, ring, 0);
  ring->head = (ring->head + 1) & (ring->capacity - 1);
  --ring->length;
  return entry;
}

} // namespace devs
