#pragma once

#include "collections/block.h"
#include "devs/cache_line.h"
#include "kernel/context.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace devs {

/// Asks for the memory that a component is about to use. Each stage reads what the one before has fetched: the record,
/// then its routes and the heads of its collections, then the ends of its lists.
class Prefetcher {
public:
  explicit Prefetcher(const Context& context);

  bool any_blocks() const { return any_blocks_; }
  bool any_lists() const { return any_lists_; }

  /// Which model it has is not known until it arrives, so this takes it to be of the commonest.
  void fetch_record(const Component* component) const { fetch(component, record_bytes_); }

  void fetch_routes(const Component& sender) const {
    constexpr std::uint32_t list_bytes = 9 * sizeof(std::uint32_t); // a count and eight neighbours
    if (const std::uint32_t offset = models_[sender.model].route_offset; offset != 0)
      fetch(routes_ + slot_of<std::uint32_t>(sender, offset), list_bytes);
  }

  void fetch_blocks(const Component& component) const {
    for (const Slot slot : models_[component.model].blocks) {
      if (slot.offset == 0)
        return;
      // Prefetching null would cost a walk of the page tables.
      const void* block = slot_of<const Block*>(component, slot.offset);
      fetch(block ? block : &component, slot.list_stride == 0 ? cache_line : sizeof(std::uint64_t));
    }
  }

  void fetch_list_fronts(const Component& sender) const { for_each_list(sender, fetch_front); }

  /// Where the next element would go, or all of a list that a message is likely to replace.
  void fetch_list_backs(const Component& receiver) const {
    for_each_list(receiver, [](const Block& list, Slot slot) {
      if (slot.is_sent)
        return fetch_front(list, slot);
      const std::size_t back = (list.head + list.length) & (list.capacity - 1);
      fetch(list.entries() + (back * slot.list_stride), std::min(slot.list_stride, most_fetched));
    });
  }

  /// The bytes of a component's record and blocks, at a guess.
  static std::size_t typical_bytes(const ModelInfo& model);

private:
  static constexpr std::uint32_t most_fetched = 2 * cache_line;

  /// Where a record has a block. An offset of 0 ends them.
  struct Slot {
    std::uint32_t offset = 0, list_stride = 0;
    bool is_sent = false; ///< an output has its type
  };

  struct alignas(32) Model {
    std::array<Slot, 2> blocks;
    std::uint32_t route_offset = 0;
  };

  static Model describe(const ModelInfo& model);

  template <class Visit>
  void for_each_list(const Component& component, Visit visit) const {
    for (const Slot slot : models_[component.model].blocks)
      if (const Block* list = slot.list_stride == 0 ? nullptr : slot_of<const Block*>(component, slot.offset))
        visit(*list, slot);
  }

  /// A list that may be sent whole is likely to be copied.
  static void fetch_front(const Block& list, Slot slot) {
    const std::uint32_t count = slot.is_sent ? std::min(list.length, list.capacity - list.head) : 1;
    fetch(list.entries() + (std::size_t{list.head} * slot.list_stride),
          std::clamp(count * slot.list_stride, 1U, most_fetched));
  }

  static void fetch(const void* object, std::uint32_t bytes) {
    const auto* start = static_cast<const std::byte*>(object);
    __builtin_prefetch(start);
    __builtin_prefetch(start + (bytes / 2));
    __builtin_prefetch(start + bytes - 1);
  }

  const std::uint32_t* routes_;
  std::vector<Model> models_;
  std::uint32_t record_bytes_ = 1;
  bool any_blocks_ = false, any_lists_ = false;
};

} // namespace devs
