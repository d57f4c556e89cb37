#pragma once

#include "system/deep_stack.h"

#include <atomic>
#include <cstdint>
#include <functional>
#include <pthread.h>
#include <vector>

namespace devs {

/// Threads that help the calling one with short jobs. They spin between jobs for a moment, then sleep.
class Crew {
public:
  explicit Crew(unsigned helpers);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  /// Calls `job(worker, part)` once for each part, and returns when all are done. The caller is worker 0, and does not
  /// wait for a helper that is slow to wake. The job must not throw.
  void run(std::uint32_t parts, const std::function<void(unsigned, std::uint32_t)>& job);

private:
  void work(unsigned worker);
  void help();

  const std::function<void(unsigned, std::uint32_t)>* job_ = nullptr;
  std::atomic<std::int32_t> unclaimed_{0};
  std::atomic<std::uint32_t> unfinished_{0};
  std::atomic<std::uint32_t> round_{0};
  std::atomic<unsigned> last_worker_{0};
  std::atomic<bool> dismissed_{false};
  std::vector<DeepStack> stacks_;
  std::vector<pthread_t> threads_;
};

} // namespace devs
