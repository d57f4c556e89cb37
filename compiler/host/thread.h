#pragma once

#include <functional>
#include <pthread.h>

namespace devsc::host {

/// A thread with enough stack for the phases, which recurse over programs as deep as their limits allow.
class DeepThread {
public:
  /// Throws Failure.
  explicit DeepThread(std::function<void()> work);
  DeepThread(const DeepThread&) = delete;
  DeepThread& operator=(const DeepThread&) = delete;
  /// Waits for the work to end.
  ~DeepThread();

private:
  std::function<void()> work_;
  pthread_t thread_{};
};

} // namespace devsc::host
