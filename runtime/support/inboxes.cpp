#include "collections/list.h"
#include "collections/value.h"
#include "devs/calls.h"
#include "kernel/context.h"

#include <algorithm>
#include <cstring>
#include <memory_resource>
#include <utility>
#include <vector>

namespace devs {
namespace {

std::int64_t bag_index(const TypeInfo& type, const Block* bag, std::size_t position) {
  return *reinterpret_cast<const std::int64_t*>(entry_at(type, bag, position));
}

} // namespace

void devs_sort_bag(const TypeInfo* type, Block* bag) {
  const std::uint32_t length = length_of(bag);
  std::uint32_t in_order = 1;
  while (in_order < length && bag_index(*type, bag, in_order - 1) <= bag_index(*type, bag, in_order))
    ++in_order;
  if (in_order >= length)
    return;

  // Sorting with the position as a tie-break keeps the order of arrival within each index.

  std::byte local[4096];
  std::pmr::monotonic_buffer_resource memory(local, sizeof local);
  std::pmr::vector<std::pair<std::int64_t, std::uint32_t>> order(length, &memory);
  for (std::uint32_t position = 0; position < length; ++position)
    order[position] = {bag_index(*type, bag, position), position};
  std::ranges::sort(order);
  const std::pmr::vector<std::byte> arrived(bag->entries(), bag->entries() + (std::size_t{length} * type->stride),
                                            &memory);
  for (std::uint32_t position = 0; position < length; ++position)
    std::memcpy(entry_at(*type, bag, position), &arrived[std::size_t{order[position].second} * type->stride],
                type->stride);
}

Block* devs_bag_at(Context* context, const TypeInfo* type, const Block* bag, const TypeInfo* list_type,
                   std::int64_t index) {
  std::uint32_t first = 0;
  for (std::uint32_t end = length_of(bag); first < end;) {
    const std::uint32_t middle = (first + end) / 2;
    if (bag_index(*type, bag, middle) < index)
      first = middle + 1;
    else
      end = middle;
  }
  Block* list = nullptr;
  for (; first < length_of(bag) && bag_index(*type, bag, first) == index; ++first)
    add_entry(*context->pool, *list_type, list, nullptr, entry_at(*type, bag, first) + sizeof(std::int64_t));
  return list;
}

void* devs_grow_inbox(Context* context, const TypeInfo* type, const void* first, Block** rest) {
  if (!*rest) {
    constexpr std::uint32_t usual_crowd = 4;
    *rest = allocate_block(*context->pool, *type, usual_crowd);
    std::memcpy(list_push(*context->pool, *type, *rest), first, type->stride);
  }
  return list_push(*context->pool, *type, *rest);
}

} // namespace devs
