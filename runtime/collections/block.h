#pragma once

// Copy-on-write storage. Every block keeps its entries dense, so one set of functions copies and frees them all. In a
// ring, whose capacity is a power of two, they start anywhere and wrap round.

#include "collections/pool.h"
#include "devs/type_info.h"

#include <cstdint>

namespace devs {

inline std::size_t block_bytes(const TypeInfo& type, std::size_t capacity) {
  return sizeof(Block) + (capacity * type.stride);
}

inline std::uint32_t references(const Block& block) { return __atomic_load_n(&block.references, __ATOMIC_ACQUIRE); }

inline void retain_block(Block* block) {
  if (block && references(*block) != 0)
    __atomic_fetch_add(&block->references, 1, __ATOMIC_RELAXED);
}

/// The same, but with no atomic instruction if that is safe, since one waits for every store before it.
inline void retain_block(const Pool& pool, Block* block) {
  if (pool.is_shared())
    retain_block(block);
  else if (block && block->references != 0)
    ++block->references;
}

/// For a block that is not null.
void release_block(Pool& pool, const TypeInfo& type, Block* block);

inline Block* allocate_block(Pool& pool, const TypeInfo& type, std::uint32_t capacity) {
  auto* block = static_cast<Block*>(pool.allocate(block_bytes(type, capacity)));
  *block = {.references = 1, .length = 0, .head = 0, .capacity = capacity};
  return block;
}

/// Gives back a block whose entries have been dropped or moved.
inline void free_block(Pool& pool, const TypeInfo& type, Block* block) {
  pool.free(block, block_bytes(type, block->capacity));
}

/// Lists are rings, and so are maps until they become trees.
inline bool is_ring(const TypeInfo& type, const Block& block) {
  return type.kind == TypeKind::List || (type.kind == TypeKind::Map && (block.head & Block::tree_mark) == 0);
}

inline std::byte* ring_entry(const TypeInfo& type, const Block* ring, std::size_t index) {
  return const_cast<Block*>(ring)->entries() + (((ring->head + index) & (ring->capacity - 1)) * type.stride);
}

/// Entry number `index` of a ring, or of a heap or tree in the order of storage.
inline std::byte* entry_at(const TypeInfo& type, const Block* block, std::size_t index) {
  return is_ring(type, *block) ? ring_entry(type, block, index)
                               : const_cast<Block*>(block)->entries() + (index * type.stride);
}

inline bool has_managed_entries(const TypeInfo& type) {
  return type.kind != TypeKind::Dist && ((type.element && type.element->managed) || (type.key && type.key->managed));
}

/// Throws LimitReached if a collection of this type may not be so long.
void check_length(const TypeInfo& type, std::uint64_t length);

/// Replaces the block with an unshared one that has room for `length` entries.
void reallocate(Pool& pool, const TypeInfo& type, Block*& block, std::uint64_t length);

/// Makes a block that is not null safe to change.
inline void unshare(Pool& pool, const TypeInfo& type, Block*& block) {
  if (references(*block) != 1) [[unlikely]]
    reallocate(pool, type, block, block->length);
}

/// Makes the block safe to change, with room for one more entry.
inline void make_room(Pool& pool, const TypeInfo& type, Block*& block) {
  constexpr std::uint32_t first_capacity = 2;
  if (!block)
    block = allocate_block(pool, type, first_capacity);
  else if (references(*block) != 1 || block->length == block->capacity) [[unlikely]]
    reallocate(pool, type, block, block->length + 1);
}

} // namespace devs
