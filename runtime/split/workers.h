#pragma once

#include "system/deep_thread.h"

#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace devs {

/// A thread for each part of this rank. Unlike a `Crew`, they can be left behind: a part may be in an endless loop, at
/// a time after the fault that ends the run.
class Workers {
public:
  explicit Workers(std::size_t count);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  /// One that is still busy is left to the end of the process, with all that its job holds.
  ~Workers();

  /// For one that is not busy. The job must not throw.
  void give(std::size_t worker, std::function<void()> job);
  bool is_busy(std::size_t worker) const;
  /// False if some are still busy after this time.
  bool wait(std::chrono::milliseconds longest);

private:
  struct Desk {
    std::condition_variable called;
    std::function<void()> job; ///< until it is done
  };

  struct Shared {
    explicit Shared(std::size_t count) : desks(count) {}

    void serve(std::size_t worker);

    std::mutex mutex;
    std::condition_variable all_done;
    std::vector<Desk> desks;
    std::size_t busy = 0;
    bool is_dismissed = false;
  };

  void dismiss();

  std::shared_ptr<Shared> shared_;
  std::vector<std::unique_ptr<DeepThread>> threads_;
};

} // namespace devs
