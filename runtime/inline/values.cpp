// The quick cases of collections. Every TypeInfo is a constant, so after inlining its sizes are too.

#include "collections/heap.h"
#include "collections/in_use.h"
#include "collections/list.h"
#include "collections/map.h"
#include "collections/value.h"
#include "devs/calls.h"
#include "kernel/context.h"

namespace devs {
extern "C" {

void devs_retain(const Context* context, Block* block) { retain_block(*context->pool, block); }

void devs_release(Context* context, const TypeInfo* type, Block* block) {
  if (!block)
    return;
  if (!has_managed_entries(*type) && references(*block) == 1)
    free_block(*context->pool, *type, block);
  else
    release_block(*context->pool, *type, block);
}

void devs_take(const Context* context, const TypeInfo* type, Block** place) {
  constexpr std::uint32_t few = 32;
  Block* block = *place;
  if (length_of(block) > (has_managed_entries(*type) ? 0 : few))
    *place = const_cast<Block*>(&block_in_use);
  else
    retain_block(*context->pool, block);
}

std::int64_t devs_length(const Block* block) { return length_of(block); }

std::int64_t devs_characters(const Block* text) { return text ? text->length - text->head : 0; }

void devs_unshare(Context* context, const TypeInfo* type, Block** block) {
  if (*block)
    unshare(*context->pool, *type, *block);
}

void* devs_entry(const TypeInfo* type, const Block* block, std::int64_t index) {
  return ring_entry(*type, block, index);
}

void devs_check_index(Context* context, const Site* site, const Block* list, std::int64_t index) {
  if (static_cast<std::uint64_t>(index) >= length_of(list)) [[unlikely]]
    devs_fail(context, site, Rule::ListIndex, index, length_of(list), 0);
}

void devs_check_not_empty(Context* context, const Site* site, const Block* block) {
  if (!block || block->length == 0) [[unlikely]]
    devs_fail(context, site, Rule::Empty, 0, 0, 0);
}

void* devs_list_push(Context* context, const TypeInfo* type, Block** list) {
  return list_push(*context->pool, *type, *list);
}

const void* devs_list_pop_front(Context* context, const TypeInfo* type, Block** list) {
  return list_pop_front(*context->pool, *type, *list);
}

const void* devs_list_pop_back(Context* context, const TypeInfo* type, Block** list) {
  return list_pop_back(*context->pool, *type, *list);
}

void devs_heap_push(Context* context, const TypeInfo* type, Block** heap, const void* key, const void* element) {
  heap_operations(*type).push(*context->pool, *type, *heap, key, element);
}

void devs_heap_pop(Context* context, const TypeInfo* type, Block** heap, void* taken) {
  heap_operations(*type).take(*context->pool, *type, *heap, 0, taken);
}

const void* devs_heap_next(Context* context, const TypeInfo* type, const Block* heap, const std::byte* entry,
                           Block** frontier) {
  return heap_next(*context->pool, *type, heap, entry, *frontier);
}

const void* devs_map_first(const TypeInfo* type, const Block* map) { return map_first(*type, map); }

const void* devs_map_next(const TypeInfo* type, const Block* map, const std::byte* entry, std::uint32_t index) {
  return map_next(*type, map, entry, index);
}

void* devs_map_element(Context* context, const TypeInfo* type, Block** map, const void* key) {
  std::byte* entry = try_append(*type, *map, key);
  if (!entry) [[unlikely]]
    return map_element(*context->pool, *type, *map, key);
  __builtin_memcpy(entry, key, type->key->size);
  if (type->element->managed)
    __builtin_memset(entry + type->element_offset, 0, type->element->size);
  return entry + type->element_offset;
}

const void* devs_map_remove(Context* context, const Site* site, const TypeInfo* type, Block** map, const void* key,
                            void* taken) {
  if (const std::byte* entry = try_take_first(*type, *map, key)) [[likely]]
    return entry + type->element_offset;
  devs_map_extract(context, site, type, map, key, taken);
  return taken;
}

void* devs_inbox_room(Context* context, const TypeInfo* type, std::uint32_t* count, void* first, Block** rest) {
  if ((*count)++ == 0) [[likely]]
    return first;
  return devs_grow_inbox(context, type, first, rest);
}

} // extern "C"
} // namespace devs
