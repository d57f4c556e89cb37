#include "collections/heap.h"
#include "collections/list.h"
#include "collections/map.h"
#include "collections/value.h"
#include "kernel/support.h"
#include "kernel/violation.h"
#include "text/format.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <memory_resource>
#include <string>
#include <utility>
#include <vector>

namespace devs {
namespace {

std::string value_text(const Context& context, const TypeInfo& type, const void* value) {
  std::string text;
  append_value(text, type, value, context.program->ticks_per_second);
  return text;
}

[[noreturn]] void fail_missing(const Context& context, const Site* site, const char* holder, const TypeInfo& type,
                               const void* value) {
  throw Violation(site, holder + value_text(context, type, value));
}

std::int64_t bag_index(const TypeInfo& type, const Block* bag, std::size_t position) {
  return *reinterpret_cast<const std::int64_t*>(entry_at(type, bag, position));
}

} // namespace

std::int32_t devs_compare(const TypeInfo* type, const void* a, const void* b) {
  const std::partial_ordering order = compare(*type, a, b);
  return std::is_lt(order) ? -1 : std::is_eq(order) ? 0 : std::is_gt(order) ? 1 : 2;
}

void devs_copy(void* to, const void* from, std::size_t size) noexcept { std::memmove(to, from, size); }

void devs_retain_value(const TypeInfo* type, const void* value) { retain(*type, value); }

void devs_release_value(Context* context, const TypeInfo* type, const void* value) {
  release(*context->pool, *type, value);
}

Block* devs_text(Context* context, const TypeInfo* type, const void* value) {
  return make_bytes(*context->pool, value_text(*context, *type, value));
}

Block* devs_join(Context* context, const TypeInfo* type, Block* first, const Block* second) {
  const std::string_view added = bytes_of(second);
  if (added.empty())
    return first;
  const std::uint64_t length = std::uint64_t{length_of(first)} + added.size();
  if (!first || references(*first) != 1 || length > first->capacity)
    reallocate(*context->pool, *type, first, length);
  std::memcpy(first->entries() + first->length, added.data(), added.size());
  first->length = static_cast<std::uint32_t>(length);
  first->head += second->head;
  return first;
}

Block* devs_new_list(Context* context, const TypeInfo* type, std::uint32_t length) {
  Block* list = allocate_block(*context->pool, *type, std::bit_ceil(length));
  list->length = length;
  return list;
}

Block* devs_zip(Context* context, const TypeInfo* type, const Block* keys, const Block* elements) {
  Block* collection = nullptr;
  for (std::size_t index = 0; index < keys->length; ++index)
    add_entry(*context->pool, *type, collection, keys->entries() + (index * type->key->size),
              elements->entries() + (index * type->element->size));
  return collection;
}

void* devs_list_insert(Context* context, const Site* site, const TypeInfo* type, Block** list, std::int64_t index) {
  if (index < 0 || index > length_of(*list))
    devs_fail(context, site, Rule::ListIndex, index, length_of(*list), 0);
  return list_insert(*context->pool, *type, *list, static_cast<std::uint32_t>(index));
}

void devs_list_remove(Context* context, const Site* site, const TypeInfo* type, Block** list, std::int64_t index,
                      void* taken) {
  if (index < 0 || index >= length_of(*list))
    devs_fail(context, site, Rule::ListIndex, index, length_of(*list), 0);
  list_remove(*context->pool, *type, *list, static_cast<std::uint32_t>(index), taken);
}

bool devs_list_contains(const TypeInfo* type, const Block* list, const void* element) {
  return list_contains(*type, list, element);
}

Block* devs_list_repeat(Context* context, const Site* site, const TypeInfo* type, const void* element,
                        std::int64_t count) {
  if (count < 0)
    devs_fail(context, site, Rule::NegativeSize, count, 0, 0);
  return list_repeat(*context->pool, *type, element, count);
}

void devs_heap_remove(Context* context, const Site* site, const TypeInfo* type, Block** heap, const void* element,
                      void* taken) {
  if (!heap_remove(*context->pool, *type, *heap, element, taken))
    fail_missing(*context, site, "the heap does not hold ", *type->element, element);
}

bool devs_map_contains(const TypeInfo* type, const Block* map, const void* key) {
  return map_find(*type, map, key) != nullptr;
}

void* devs_map_lookup(Context* context, const Site* site, const TypeInfo* type, const Block* map, const void* key) {
  std::byte* entry = map_find(*type, map, key);
  if (!entry)
    fail_missing(*context, site, "the map has no key ", *type->key, key);
  return entry + type->element_offset;
}

void devs_map_extract(Context* context, const Site* site, const TypeInfo* type, Block** map, const void* key,
                      void* taken) {
  if (!map_remove(*context->pool, *type, *map, key, taken))
    fail_missing(*context, site, "the map has no key ", *type->key, key);
}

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

double devs_exp(double x) noexcept { return std::exp(x); }
double devs_log(double x) noexcept { return std::log(x); }
double devs_sin(double x) noexcept { return std::sin(x); }
double devs_cos(double x) noexcept { return std::cos(x); }
double devs_tan(double x) noexcept { return std::tan(x); }
double devs_pow(double x, double y) noexcept { return std::pow(x, y); }
double devs_atan2(double y, double x) noexcept { return std::atan2(y, x); }
double devs_real_modulo(double a, double b) noexcept { return real_modulo(a, b); }

} // namespace devs
