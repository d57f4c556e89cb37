#pragma once

#include "lsp/snapshot.h"
#include "system/deep_thread.h"

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>

namespace devsc::lsp {

/// Runs proofs and lints on a thread of its own, so that they never hold up an answer.
class Reviewer {
public:
  /// Is called on that thread.
  using Listener = std::function<void(const Snapshot&, source::Diagnostics)>;

  explicit Reviewer(Listener listener) : listener_(std::move(listener)) {}
  Reviewer(const Reviewer&) = delete;
  Reviewer& operator=(const Reviewer&) = delete;
  /// Waits for the review in hand.
  ~Reviewer();

  /// One that its owner drops before its turn comes is passed over.
  void submit(std::weak_ptr<const Snapshot> snapshot);

private:
  /// Null when it is time to stop.
  std::shared_ptr<const Snapshot> take();
  void work();

  Listener listener_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::weak_ptr<const Snapshot>> waiting_;
  bool stopping_ = false;
  devs::DeepThread thread_{[this] { work(); }};
};

} // namespace devsc::lsp
