#pragma once

#include "collections/pool.h"

#include <cstddef>
#include <vector>

namespace devs {

template <class T>
struct PoolAllocator {
  using value_type = T;

  PoolAllocator(Pool& pool) : pool(&pool) {} // NOLINT(*-explicit-constructor)
  template <class Other>
  PoolAllocator(const PoolAllocator<Other>& other) : pool(other.pool) {} // NOLINT(*-explicit-constructor)

  T* allocate(std::size_t count) { return static_cast<T*>(pool->allocate(count * sizeof(T))); }
  void deallocate(T* items, std::size_t count) { pool->free(items, count * sizeof(T)); }
  bool operator==(const PoolAllocator&) const = default;

  Pool* pool;
};

/// Memory for the length of one transition, from the pool of the thread that takes it.
template <class T>
using Scratch = std::vector<T, PoolAllocator<T>>;

using Reals = Scratch<double>;

} // namespace devs
