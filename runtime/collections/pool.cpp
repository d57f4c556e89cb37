#include "collections/pool.h"

#include "collections/pages.h"

#include <algorithm>
#include <mutex>
#include <new>
#include <span>
#include <utility>
#include <vector>

namespace devs {

/// Owns the memory behind a family of pools.
class Arena {
public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  ~Arena() {
    while (large_.next != &large_)
      free_large(large_.next + 1);
  }

  std::span<std::byte> add_chunk() {
    constexpr std::size_t first_size = 8 << 10, largest_size = 4 << 20;
    const std::scoped_lock lock(mutex_);
    const Pages& chunk =
        chunks_.emplace_back(chunks_.empty() ? first_size : std::min(2 * chunks_.back().size(), largest_size));
    return {chunk.data(), chunk.size()};
  }

  void* allocate_large(std::size_t bytes) {
    auto* link = static_cast<Link*>(::operator new(sizeof(Link) + bytes));
    const std::scoped_lock lock(mutex_);
    *link = {.previous = &large_, .next = large_.next};
    link->next->previous = link;
    large_.next = link;
    return link + 1;
  }

  void free_large(void* memory) {
    Link* link = static_cast<Link*>(memory) - 1;
    const std::scoped_lock lock(mutex_);
    link->previous->next = link->next;
    link->next->previous = link->previous;
    ::operator delete(link);
  }

private:
  struct Link {
    Link* previous;
    Link* next;
  };

  std::mutex mutex_;
  std::vector<Pages> chunks_;
  Link large_{.previous = &large_, .next = &large_};
};

Pool::Pool() : Pool(std::make_shared<Arena>()) {}

Pool::Pool(std::shared_ptr<Arena> arena) : arena_(std::move(arena)) {}

Pool Pool::sibling() {
  Pool made(arena_);
  is_shared_ = made.is_shared_ = true;
  return made;
}

void Pool::reclaim(Pool& sibling) {
  for (std::size_t size = 0; size < free_.size(); ++size)
    if (!free_[size])
      std::swap(free_[size], sibling.free_[size]);
}

void* Pool::allocate_fresh(std::size_t bytes) {
  if (bytes > largest_pooled)
    return arena_->allocate_large(bytes);
  bytes = size_class(bytes) * granule;
  if (unused_bytes_ < bytes) {
    const std::span<std::byte> chunk = arena_->add_chunk();
    unused_ = chunk.data();
    unused_bytes_ = chunk.size();
  }
  unused_bytes_ -= bytes;
  return std::exchange(unused_, unused_ + bytes);
}

void Pool::free_large(void* memory) { arena_->free_large(memory); }

} // namespace devs
