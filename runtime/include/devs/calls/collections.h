#pragma once

// Lists, heaps and maps.

#include "devs/abi.h"

#include <cstddef>
#include <cstdint>

namespace devs {
extern "C" {

/// A list whose elements are yet to be stored.
Block* devs_new_list(Context* context, const TypeInfo* type, std::uint32_t length);
/// A heap or map, from a list of keys and a list of elements.
Block* devs_zip(Context* context, const TypeInfo* type, const Block* keys, const Block* elements);
void* devs_list_insert(Context* context, const Site* site, const TypeInfo* type, Block** list, std::int64_t index);
void devs_list_remove(Context* context, const Site* site, const TypeInfo* type, Block** list, std::int64_t index,
                      void* taken);
bool devs_list_contains(const TypeInfo* type, const Block* list, const void* element);
Block* devs_list_repeat(Context* context, const Site* site, const TypeInfo* type, const void* element,
                        std::int64_t count);
void devs_heap_remove(Context* context, const Site* site, const TypeInfo* type, Block** heap, const void* element,
                      void* taken);
bool devs_map_contains(const TypeInfo* type, const Block* map, const void* key);
void* devs_map_lookup(Context* context, const Site* site, const TypeInfo* type, const Block* map, const void* key);
/// Removes a key from anywhere in the map.
void devs_map_extract(Context* context, const Site* site, const TypeInfo* type, Block** map, const void* key,
                      void* taken);
std::int64_t devs_length(const Block* block);
void devs_unshare(Context* context, const TypeInfo* type, Block** block);
void* devs_entry(const TypeInfo* type, const Block* block, std::int64_t index);
void devs_check_index(Context* context, const Site* site, const Block* list, std::int64_t index);
void devs_check_not_empty(Context* context, const Site* site, const Block* block);
void* devs_list_push(Context* context, const TypeInfo* type, Block** list);
const void* devs_list_pop_front(Context* context, const TypeInfo* type, Block** list);
const void* devs_list_pop_back(Context* context, const TypeInfo* type, Block** list);
void devs_heap_push(Context* context, const TypeInfo* type, Block** heap, const void* key, const void* element);
void devs_heap_pop(Context* context, const TypeInfo* type, Block** heap, void* taken);
const void* devs_heap_next(Context* context, const TypeInfo* type, const Block* heap, const std::byte* entry,
                           Block** frontier);
const void* devs_map_first(const TypeInfo* type, const Block* map);
const void* devs_map_next(const TypeInfo* type, const Block* map, const std::byte* entry, std::uint32_t index);
/// An element that holds no blocks may be uninitialised.
void* devs_map_element(Context* context, const TypeInfo* type, Block** map, const void* key);
/// Gives the element, which may be in `taken`.
const void* devs_map_remove(Context* context, const Site* site, const TypeInfo* type, Block** map, const void* key,
                            void* taken);

} // extern "C"
} // namespace devs
