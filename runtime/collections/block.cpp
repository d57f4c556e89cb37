#include "collections/block.h"

#include "collections/in_use.h"
#include "collections/value.h"
#include "devs/limits.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

namespace devs {
namespace {

/// Calls `visit(type, value)` for each key and element that holds blocks.
template <class Visit>
[[gnu::always_inline]] inline void for_each_managed(const TypeInfo& type, const Block* block, Visit visit) {
  if (!has_managed_entries(type))
    return;
  for (std::uint32_t index = 0; index < block->length; ++index) {
    const std::byte* entry = entry_at(type, block, index);
    if (type.key)
      visit(*type.key, entry);
    visit(*type.element, entry + type.element_offset);
  }
}

/// Counts one reference fewer, and tells whether that was the last.
bool let_go(const Pool& pool, Block* block) {
  const std::uint32_t count = references(*block);
  if (count <= 1)
    return count == 1;
  if (pool.is_shared())
    return __atomic_sub_fetch(&block->references, 1, __ATOMIC_ACQ_REL) == 0;
  block->references = count - 1;
  return false;
}

/// Frees a block with what it holds. What lies deep is put off, so that no depth overflows the stack.
class Dismantler {
public:
  explicit Dismantler(Pool& pool) : pool_(pool) {}

  void run(const TypeInfo& type, Block* block) {
    dismantle(type, block, 0);
    while (!put_off_.empty()) {
      const auto [deep_type, deep_block] = put_off_.back();
      put_off_.pop_back();
      dismantle(*deep_type, deep_block, 0);
    }
  }

private:
  void dismantle(const TypeInfo& type, Block* block, unsigned depth) {
    for_each_managed(type, block, [&](const TypeInfo& part, const void* value) { drop(part, value, depth + 1); });
    free_block(pool_, type, block);
  }

  void drop(const TypeInfo& type, const void* value, unsigned depth) {
    constexpr unsigned deepest = 64;
    if (!type.managed)
      return;
    if (type.kind == TypeKind::Struct) {
      for (const FieldInfo& field : type.fields)
        drop(*field.type, field_of(value, field.offset), depth + 1);
    } else if (Block* block = block_of(value); block && let_go(pool_, block)) {
      if (depth < deepest)
        dismantle(type, block, depth);
      else
        put_off_.emplace_back(&type, block);
    }
  }

  Pool& pool_;
  std::vector<std::pair<const TypeInfo*, Block*>> put_off_;
};

[[gnu::noinline]] void dismantle_block(Pool& pool, const TypeInfo& type, Block* block) {
  Dismantler(pool).run(type, block);
}

[[gnu::noinline]] void check_great_length(const TypeInfo& type, std::uint64_t length) {
  const auto most = std::bit_floor(
      std::min<std::uint64_t>(limits::collection_length, limits::collection_bytes / std::max(type.stride, 1U)));
  if (length > most)
    throw LimitReached("a " + std::string(type.name) + " would be " + std::to_string(length) +
                       " long, and the limit is " + std::to_string(most));
}

} // namespace

const Block block_in_use{};

void release_block(Pool& pool, const TypeInfo& type, Block* block) {
  if (!let_go(pool, block))
    return;
  if (has_managed_entries(type))
    dismantle_block(pool, type, block);
  else
    free_block(pool, type, block);
}

void check_length(const TypeInfo& type, std::uint64_t length) {
  // Rounded down to a power of two, the limit is more than half of what fits.
  if (length > limits::collection_length / 2 || length * type.stride > limits::collection_bytes / 2) [[unlikely]]
    check_great_length(type, length);
}

void reallocate(Pool& pool, const TypeInfo& type, Block*& block, std::uint64_t length) {
  check_length(type, length);
  Block* old = block;
  block = allocate_block(pool, type, std::bit_ceil(static_cast<std::uint32_t>(length)));
  if (!old)
    return;
  const bool wraps = is_ring(type, *old);
  const std::size_t before_wrap = wraps ? std::min(old->length, old->capacity - old->head) : old->length;
  std::memcpy(block->entries(), entry_at(type, old, 0), before_wrap * type.stride);
  if (before_wrap != old->length)
    std::memcpy(block->entries() + (before_wrap * type.stride), old->entries(),
                (old->length - before_wrap) * type.stride);
  block->length = old->length;
  block->head = wraps ? 0 : old->head;
  if (references(*old) == 1) {
    free_block(pool, type, old);
  } else {
    for_each_managed(type, block, retain);
    release_block(pool, type, old);
  }
}

} // namespace devs
