#pragma once

#include <exception>
#include <functional>
#include <pthread.h>

namespace devs {

/// A thread whose stack has room for the deepest recursion that the limits of the language allow. Only the pages that
/// it touches cost memory.
class DeepThread {
public:
  static constexpr std::size_t stack_bytes = std::size_t{256} << 20;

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
  pthread_t thread_{};
  bool joined_ = false;
};

} // namespace devs
