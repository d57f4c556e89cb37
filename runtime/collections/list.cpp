#include "collections/list.h"

#include "collections/value.h"

#include <cstring>

namespace devs {

std::byte* list_insert(Pool& pool, const TypeInfo& type, Block*& list, std::uint32_t index) {
  make_room(pool, type, list);
  return open_gap(type, list, index);
}

void list_remove(Pool& pool, const TypeInfo& type, Block*& list, std::uint32_t index, void* taken) {
  unshare(pool, type, list);
  std::memcpy(taken, ring_entry(type, list, index), type.stride);
  close_gap(type, list, index);
}

bool list_contains(const TypeInfo& type, const Block* list, const void* element) {
  for (std::uint32_t index = 0; index < length_of(list); ++index)
    if (std::is_eq(compare(*type.element, entry_at(type, list, index), element)))
      return true;
  return false;
}

Block* list_repeat(Pool& pool, const TypeInfo& type, const void* element, std::uint64_t count) {
  Block* list = nullptr;
  if (count != 0)
    reallocate(pool, type, list, count);
  for (std::uint64_t index = 0; index < count; ++index) {
    std::memcpy(list_push(pool, type, list), element, type.stride);
    retain(*type.element, element);
  }
  return list;
}

} // namespace devs
