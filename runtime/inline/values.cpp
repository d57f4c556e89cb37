// The quick paths of collections. Every TypeInfo is a constant, so after inlining its sizes are too.

#include "collections/heap.h"
#include "collections/list.h"
#include "collections/value.h"
#include "kernel/support.h"

namespace devs {
extern "C" {

void devs_retain(const Context* context, Block* block) { retain_block(*context->pool, block); }

void devs_release(Context* context, const TypeInfo* type, Block* block) {
  if (block)
    release_block(*context->pool, *type, block);
}

std::int64_t devs_length(const Block* block) { return length_of(block); }

void devs_unshare(Context* context, const TypeInfo* type, Block** block) {
  if (*block)
    unshare(*context->pool, *type, *block);
}

void* devs_entry(const TypeInfo* type, const Block* block, std::int64_t index) { return entry_at(*type, block, index); }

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

/// Gives room for a message. An inbox holds a lone one in the record, and a list only when there are more.
void* devs_inbox_room(Context* context, const TypeInfo* type, std::uint32_t* count, void* first, Block** rest) {
  if ((*count)++ == 0) [[likely]]
    return first;
  return devs_grow_inbox(context, type, first, rest);
}

} // extern "C"
} // namespace devs
