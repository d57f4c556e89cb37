#pragma once

#include "system/deep_stack.h"

#include <exception>
#include <functional>
#include <pthread.h>

namespace devs {

/// A thread on a `DeepStack`.
class DeepThread {
public:
  /// `ended` follows `work` on the thread, even if that throws.
  explicit DeepThread(std::function<void()> work, std::function<void()> ended = [] {});
  DeepThread(const DeepThread&) = delete;
  DeepThread& operator=(const DeepThread&) = delete;
  ~DeepThread();

  /// Throws what the work threw.
  void join();

private:
  static void* enter(void* self);

  std::function<void()> work_, ended_;
  std::exception_ptr failure_;
  DeepStack stack_;
  pthread_t thread_{};
  bool joined_ = false;
};

} // namespace devs
