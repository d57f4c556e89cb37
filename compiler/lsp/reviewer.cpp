#include "lsp/reviewer.h"

#include <fmt/core.h>

namespace devsc::lsp {

Reviewer::~Reviewer() {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  changed_.notify_one();
}

void Reviewer::submit(std::weak_ptr<const Snapshot> snapshot) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(snapshot));
  changed_.notify_one();
}

std::shared_ptr<const Snapshot> Reviewer::take() {
  std::unique_lock lock(mutex_);
  std::shared_ptr<const Snapshot> next;
  while (!next) {
    changed_.wait(lock, [&] { return stopping_ || !waiting_.empty(); });
    if (stopping_)
      break;
    next = waiting_.front().lock();
    waiting_.pop_front();
  }
  return next;
}

void Reviewer::work() {
  while (const std::shared_ptr<const Snapshot> snapshot = take()) {
    try {
      listener_(*snapshot, snapshot->reviewed());
    } catch (const std::exception& bug) {
      fmt::print(stderr, "devsc: cannot prove {}: {}\n", snapshot->file().name(), bug.what());
    }
  }
}

} // namespace devsc::lsp
