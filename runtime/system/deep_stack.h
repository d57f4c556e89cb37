#pragma once

#include <pthread.h>

namespace devs {

/// A stack with room for the deepest recursion that the limits of the language allow. Only the pages that are touched
/// cost memory, and it does not count against the process's limit on data.
class DeepStack {
public:
  DeepStack() = default;
  DeepStack(const DeepStack&) = delete;
  DeepStack& operator=(const DeepStack&) = delete;
  ~DeepStack();

  /// Starts one thread on it, which must be joined before the stack goes. False, with `errno` set, if it cannot.
  bool start(pthread_t& thread, void* (*entry)(void*), void* argument);

private:
  void* lowest_ = nullptr;
};

} // namespace devs
