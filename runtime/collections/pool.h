#pragma once

#include <array>
#include <cstddef>
#include <memory>

namespace devs {

class Arena;

/// Allocates blocks for one thread. All of its memory goes back at once when the pool, and those made by `sibling`, are
/// destroyed, so a run that ends in a fault leaks nothing.
class Pool {
public:
  Pool();

  /// A pool for another thread. Either may free what the other allocated.
  Pool sibling();

  /// Takes over the free memory of a sibling, which would otherwise pile up in a thread that frees more than it takes.
  void reclaim(Pool& sibling);

  /// Whether other threads may hold its blocks, whose references must then be counted atomically.
  bool is_shared() const { return is_shared_; }

  void* allocate(std::size_t bytes) {
    if (bytes <= largest_pooled) {
      FreeCell*& first = free_[size_class(bytes)];
      if (FreeCell* cell = first) [[likely]] {
        first = cell->next;
        __builtin_prefetch(first ? first : cell, 1); // cells are freed in no order
        return cell;
      }
    }
    return allocate_fresh(bytes);
  }

  void free(void* memory, std::size_t bytes) {
    if (bytes > largest_pooled) [[unlikely]] {
      free_large(memory);
      return;
    }
    FreeCell*& first = free_[size_class(bytes)];
    auto* cell = static_cast<FreeCell*>(memory);
    cell->next = first;
    first = cell;
  }

private:
  struct FreeCell {
    FreeCell* next;
  };

  static constexpr std::size_t granule = 16, largest_pooled = 1024;
  static constexpr std::size_t size_class(std::size_t bytes) { return (bytes + granule - 1) / granule; }

  explicit Pool(std::shared_ptr<Arena> arena);
  void* allocate_fresh(std::size_t bytes);
  void free_large(void* memory);

  std::array<FreeCell*, (largest_pooled / granule) + 1> free_{};
  bool is_shared_ = false;
  std::byte* unused_ = nullptr;
  std::size_t unused_bytes_ = 0;
  std::shared_ptr<Arena> arena_;
};

} // namespace devs
