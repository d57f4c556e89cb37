#include "collections/ring.h"

#include <algorithm>
#include <cstring>

namespace devs {
namespace {

// These move `count` entries by one place, in as few pieces as the wrapping allows.

void move_to_front(const TypeInfo& type, Block* ring, std::uint32_t first, std::uint32_t count) {
  for (const std::uint32_t mask = ring->capacity - 1; count != 0;) {
    const std::uint32_t from = (ring->head + first) & mask;
    const std::uint32_t piece = from == 0 ? 1 : std::min(count, ring->capacity - from);
    std::memmove(ring_entry(type, ring, first - 1), ring_entry(type, ring, first), std::size_t{piece} * type.stride);
    first += piece;
    count -= piece;
  }
}

void move_to_back(const TypeInfo& type, Block* ring, std::uint32_t first, std::uint32_t count) {
  for (const std::uint32_t mask = ring->capacity - 1; count != 0;) {
    const std::uint32_t end = (ring->head + first + count) & mask;
    const std::uint32_t piece = end == 0 ? 1 : std::min(count, end);
    count -= piece;
    std::memmove(ring_entry(type, ring, first + count + 1), ring_entry(type, ring, first + count),
                 std::size_t{piece} * type.stride);
  }
}

} // namespace

std::byte* open_gap(const TypeInfo& type, Block* ring, std::uint32_t index) {
  if (index < ring->length - index) {
    move_to_front(type, ring, 0, index);
    ring->head = (ring->head - 1) & (ring->capacity - 1);
  } else {
    move_to_back(type, ring, index, ring->length - index);
  }
  ++ring->length;
  return ring_entry(type, ring, index);
}

void close_gap(const TypeInfo& type, Block* ring, std::uint32_t index) {
  if (index < ring->length / 2) {
    move_to_back(type, ring, 0, index);
    drop_front(type, ring);
  } else {
    move_to_front(type, ring, index + 1, ring->length - index - 1);
    --ring->length;
  }
}

} // namespace devs
