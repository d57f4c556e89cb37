#include "system/deep_stack.h"

#include <cerrno>
#include <cstddef>
#include <sys/mman.h>

namespace devs {
namespace {

constexpr std::size_t deep_stack_bytes = std::size_t{256} << 20, stack_guard_bytes = std::size_t{64} << 10;

} // namespace

DeepStack::~DeepStack() {
  if (lowest_)
    munmap(lowest_, deep_stack_bytes);
}

bool DeepStack::start(pthread_t& thread, void* (*entry)(void*), void* argument) {
  // Linux counts a mapping as data unless it grows down, which the stacks that pthread_create makes do not.
  void* const mapped = mmap(nullptr, deep_stack_bytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_GROWSDOWN, -1, 0);
  if (mapped == MAP_FAILED)
    return false;
  lowest_ = mapped;
  if (mprotect(lowest_, stack_guard_bytes, PROT_NONE) != 0)
    return false;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, static_cast<std::byte*>(lowest_) + stack_guard_bytes,
                        deep_stack_bytes - stack_guard_bytes);
  const int error = pthread_create(&thread, &attributes, entry, argument);
  pthread_attr_destroy(&attributes);
  errno = error;
  return error == 0;
}

} // namespace devs
