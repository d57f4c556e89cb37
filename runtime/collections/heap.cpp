#include "collections/heap.h"

#include "collections/list.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

namespace devs {
namespace {

template <KeyOrder Order, std::uint32_t Stride>
class HeapEntries {
public:
  HeapEntries(const TypeInfo& type, const Block* heap) : type_(type), entries_(const_cast<Block*>(heap)->entries()) {}

  std::byte* operator[](std::size_t index) const { return entries_ + (index * stride()); }
  void move(std::size_t to, std::size_t from) const { std::memcpy((*this)[to], (*this)[from], stride()); }

  std::uint64_t& arrival(const void* entry) const {
    return *static_cast<std::uint64_t*>(field_of(const_cast<void*>(entry), stride() - entry_trailer_size));
  }

  bool key_is_less(const void* a, const void* b) const { return devs::key_is_less<Order>(type_, a, b); }

  bool comes_first(const void* a, const void* b) const {
    return key_is_less(a, b) || (!key_is_less(b, a) && arrival(a) < arrival(b));
  }

  std::uint32_t stride() const { return Stride != 0 ? Stride : type_.stride; }
  std::uint32_t key_size() const {
    if constexpr (Order == KeyOrder::General || Order == KeyOrder::Words)
      return type_.key->size;
    return (Order == KeyOrder::TwoWords ? 2 : 1) * sizeof(std::int64_t);
  }
  std::uint32_t element_size() const { return Stride != 0 ? sizeof(std::int64_t) : type_.element->size; }

private:
  const TypeInfo& type_;
  std::byte* entries_;
};

using AnyHeapEntries = HeapEntries<KeyOrder::General, 0>;

void renumber_arrivals(const TypeInfo& type, Block* heap) {
  const AnyHeapEntries entries(type, heap);
  heap->head = 0;
  for (const void* entry : heap_in_order(type, heap))
    entries.arrival(entry) = heap->head++;
}

} // namespace

template <KeyOrder Order, std::uint32_t Stride>
void HeapOf<Order, Stride>::push(Pool& pool, const TypeInfo& type, Block*& heap, const void* key, const void* element) {
  make_room(pool, type, heap);
  Block* block = heap;
  if (block->head == UINT32_MAX) [[unlikely]]
    renumber_arrivals(type, block);
  const HeapEntries<Order, Stride> entries(type, block);
  std::size_t hole = block->length++;
  for (; hole > 0 && entries.key_is_less(key, entries[(hole - 1) / 2]); hole = (hole - 1) / 2)
    entries.move(hole, (hole - 1) / 2);
  std::memcpy(entries[hole], key, entries.key_size());
  std::memcpy(entries[hole] + type.element_offset, element, entries.element_size());
  entries.arrival(entries[hole]) = block->head++;
}

template <KeyOrder Order, std::uint32_t Stride>
void HeapOf<Order, Stride>::take(Pool& pool, const TypeInfo& type, Block*& heap, std::uint32_t index, void* element) {
  unshare(pool, type, heap);
  Block* block = heap;
  const HeapEntries<Order, Stride> entries(type, block);
  std::memcpy(element, entries[index] + type.element_offset, entries.element_size());
  if constexpr (Order == KeyOrder::General)
    release(pool, *type.key, entries[index]);
  const std::size_t last = --block->length;
  if (last == 0) {
    // The next heap to need a block then gets one that is still in the cache.
    free_block(pool, type, std::exchange(heap, nullptr));
    return;
  }
  if (index == last)
    return;
  std::size_t hole = index;
  for (; hole > 0 && entries.comes_first(entries[last], entries[(hole - 1) / 2]); hole = (hole - 1) / 2)
    entries.move(hole, (hole - 1) / 2);
  for (std::size_t child = (2 * hole) + 1; child < last; child = (2 * hole) + 1) {
    child += child + 1 < last && entries.comes_first(entries[child + 1], entries[child]) ? 1 : 0;
    if (!entries.comes_first(entries[child], entries[last]))
      break;
    entries.move(hole, child);
    hole = child;
  }
  entries.move(hole, last);
}

template struct HeapOf<KeyOrder::Word, word_entry>;
template struct HeapOf<KeyOrder::Word, 0>;
template struct HeapOf<KeyOrder::TwoWords, 0>;
template struct HeapOf<KeyOrder::Words, 0>;
template struct HeapOf<KeyOrder::Real, 0>;
template struct HeapOf<KeyOrder::General, 0>;

bool heap_remove(Pool& pool, const TypeInfo& type, Block*& heap, const void* element, void* taken) {
  if (!heap)
    return false;
  const AnyHeapEntries entries(type, heap);
  std::uint32_t first = heap->length;
  for (std::uint32_t index = 0; index < heap->length; ++index)
    if (std::is_eq(compare(*type.element, entries[index] + type.element_offset, element)) &&
        (first == heap->length || entries.comes_first(entries[index], entries[first])))
      first = index;
  if (first == heap->length)
    return false;
  heap_operations(type).take(pool, type, heap, first, taken);
  return true;
}

const std::byte* heap_next(Pool& pool, const TypeInfo& type, const Block* heap, const std::byte* entry,
                           Block*& frontier) {
  return with_key_order(type, [&](auto order) -> const std::byte* {
    const HeapEntries<order.value, 0> entries(type, heap);
    const auto comes_later = [&](std::uint64_t a, std::uint64_t b) {
      return entries.comes_first(entries[b], entries[a]);
    };
    const auto places = [&] {
      return std::span(reinterpret_cast<std::uint64_t*>(frontier->entries()), frontier->length);
    };
    const std::uint64_t first_child = (2 * static_cast<std::uint64_t>(entry - entries[0]) / type.stride) + 1;
    for (std::uint64_t child = first_child; child < first_child + 2 && child < heap->length; ++child) {
      std::memcpy(list_push(pool, heap_frontier, frontier), &child, sizeof child);
      std::ranges::push_heap(places(), comes_later);
    }
    const std::uint64_t next = places().front();
    std::ranges::pop_heap(places(), comes_later);
    --frontier->length;
    return entries[next];
  });
}

std::vector<const void*> heap_in_order(const TypeInfo& type, const Block* heap) {
  const AnyHeapEntries entries(type, heap);
  std::vector<const void*> order(heap->length);
  for (std::uint32_t index = 0; index < heap->length; ++index)
    order[index] = entries[index];
  std::ranges::sort(order, [&](const void* a, const void* b) { return entries.comes_first(a, b); });
  return order;
}

} // namespace devs
