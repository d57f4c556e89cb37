#include "collections/list.h"

#include "collections/value.h"

#include <cstring>

namespace devs {
namespace {

void move_element(const TypeInfo& type, Block* list, std::uint32_t to, std::uint32_t from) {
  std::memcpy(entry_at(type, list, to), entry_at(type, list, from), type.stride);
}

} // namespace

// Insertion and removal move whichever side of the index is shorter, so both ends are O(1).

std::byte* list_insert(Pool& pool, const TypeInfo& type, Block*& list, std::uint32_t index) {
  make_room(pool, type, list);
  if (index < list->length / 2) {
    list->head = (list->head - 1) & (list->capacity - 1);
    for (std::uint32_t at = 0; at < index; ++at)
      move_element(type, list, at, at + 1);
  } else {
    for (std::uint32_t at = list->length; at > index; --at)
      move_element(type, list, at, at - 1);
  }
  ++list->length;
  return entry_at(type, list, index);
}

void list_remove(Pool& pool, const TypeInfo& type, Block*& list, std::uint32_t index, void* taken) {
  unshare(pool, type, list);
  std::memcpy(taken, entry_at(type, list, index), type.stride);
  if (index < list->length / 2) {
    for (std::uint32_t at = index; at > 0; --at)
      move_element(type, list, at, at - 1);
    list->head = (list->head + 1) & (list->capacity - 1);
  } else {
    for (std::uint32_t at = index + 1; at < list->length; ++at)
      move_element(type, list, at - 1, at);
  }
  --list->length;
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
