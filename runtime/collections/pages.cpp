#include "collections/pages.h"

#include "devs/cache_line.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <sys/mman.h>
#include <utility>

namespace devs {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::size_t smallest_mapped = huge_page / 8;

constexpr std::size_t round_up(std::size_t size, std::size_t unit) { return (size + unit - 1) / unit * unit; }

/// The kernel gives huge pages only to aligned ranges, so this maps more than it needs and trims both ends.
std::byte* map_aligned(std::size_t bytes, int access) {
  void* mapped = mmap(nullptr, bytes + huge_page, access, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED)
    throw std::bad_alloc();
  const auto address = reinterpret_cast<std::uintptr_t>(mapped);
  const std::size_t lead = round_up(address, huge_page) - address;
  std::byte* start = static_cast<std::byte*>(mapped) + lead;
  if (lead != 0)
    munmap(mapped, lead);
  munmap(start + bytes, huge_page - lead);
  madvise(start, bytes, MADV_HUGEPAGE);
  return start;
}

} // namespace

Pages::Pages(Pages&& other) noexcept
    : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}

Pages& Pages::operator=(Pages&& other) noexcept {
  std::swap(data_, other.data_);
  std::swap(size_, other.size_);
  return *this;
}

Pages::~Pages() {
  if (size_ >= smallest_mapped)
    munmap(data_, size_);
  else
    ::operator delete(data_, std::align_val_t{cache_line});
}

void Pages::grow(std::size_t bytes) {
  if (bytes <= size_)
    return;
  Pages larger;
  std::size_t size = round_up(std::max(bytes, 2 * size_), cache_line);
  if (size >= smallest_mapped) {
    size = round_up(size, huge_page);
    // A range that only awaits the old pages must not count against the memory limit beside them.
    larger.data_ = map_aligned(size, size_ >= smallest_mapped ? PROT_NONE : PROT_READ | PROT_WRITE);
  } else {
    larger.data_ = static_cast<std::byte*>(::operator new(size, std::align_val_t{cache_line}));
    std::memset(larger.data_, 0, size);
  }
  larger.size_ = size;

  if (size_ >= smallest_mapped) {
    // Moving the pages copies nothing. Growing in the same call leaves one mapping, as the next move requires.
    if (mremap(data_, size_, size, MREMAP_MAYMOVE | MREMAP_FIXED, larger.data_) == MAP_FAILED)
      throw std::bad_alloc();
    data_ = nullptr;
    size_ = 0;
  } else if (size_ != 0) {
    std::memcpy(larger.data_, data_, size_);
  }
  *this = std::move(larger);
}

} // namespace devs
