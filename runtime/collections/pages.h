#pragma once

#include <cstddef>

namespace devs {

/// Zeroed memory that can grow. A large area gets huge pages, which is what keeps a million components quick to make
/// and to reach; pages that are never touched cost nothing.
class Pages {
public:
  Pages() = default;
  explicit Pages(std::size_t bytes) { grow(bytes); }
  Pages(const Pages&) = delete;
  Pages(Pages&& other) noexcept;
  Pages& operator=(const Pages&) = delete;
  Pages& operator=(Pages&& other) noexcept;
  ~Pages();

  /// Makes room for at least `bytes`, keeping the contents, which may move.
  void grow(std::size_t bytes);

  std::byte* data() const { return data_; }
  std::size_t size() const { return size_; }

private:
  std::byte* data_ = nullptr;
  std::size_t size_ = 0;
};

/// A vector of plain items on `Pages`; new items are zero.
template <class T>
class PagedArray {
public:
  /// Adds `count` items and gives the index of the first.
  std::size_t extend(std::size_t count) {
    const std::size_t first = size_;
    size_ += count;
    if (size_ * item_size > pages_.size()) [[unlikely]]
      pages_.grow(size_ * item_size);
    return first;
  }

  void shrink(std::size_t size) {
    for (; size_ > size; --size_)
      data()[size_ - 1] = {};
  }

  std::size_t push(const T& item) {
    const std::size_t index = extend(1);
    data()[index] = item;
    return index;
  }

  T* data() const { return reinterpret_cast<T*>(pages_.data()); }
  T& operator[](std::size_t index) const { return data()[index]; }
  std::size_t size() const { return size_; }

private:
  static constexpr std::size_t item_size = sizeof(T[1]);

  Pages pages_;
  std::size_t size_ = 0;
};

} // namespace devs
