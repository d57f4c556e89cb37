#include "collections/heap.h"
#include "collections/list.h"
#include "collections/map.h"
#include "collections/value.h"
#include "devs/calls.h"
#include "kernel/context.h"
#include "kernel/violation.h"
#include "text/format.h"

#include <bit>
#include <string>

namespace devs {
namespace {

[[noreturn]] void fail_missing(const Context& context, const Site* site, std::string message, const TypeInfo& type,
                               const void* value) {
  append_value(message, type, value, context.program->ticks_per_second);
  throw Violation(site, message);
}

} // namespace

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

} // namespace devs
