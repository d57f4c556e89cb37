#include "collections/descent.h"

#include "collections/value.h"
#include "devs/limits.h"

#include <pthread.h>
#include <string>

namespace devs {

const std::byte* find_stack_floor() {
  pthread_attr_t attributes;
  void* start = nullptr;
  std::size_t size = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0)
    return nullptr;
  pthread_attr_getstack(&attributes, &start, &size);
  pthread_attr_destroy(&attributes);
  const auto* lowest = static_cast<const std::byte*>(start);
  const auto* here = static_cast<const std::byte*>(__builtin_frame_address(0));
  return here >= lowest && here < lowest + size ? lowest + (size / 4) : nullptr;
}

void Descent::check() {
  if (depth_ > limits::value_depth)
    throw LimitReached("a value is nested more than " + std::to_string(limits::value_depth) + " deep");
  if (!stack_floor_)
    stack_floor_ = find_stack_floor();
  if (static_cast<const std::byte*>(__builtin_frame_address(0)) < stack_floor_)
    throw LimitReached("a value is nested too deep for the stack of this thread");
}

} // namespace devs
