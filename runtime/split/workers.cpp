#include "split/workers.h"

#include <tuple>
#include <utility>

namespace devs {

void Workers::Shared::serve(std::size_t worker) {
  Desk& desk = desks[worker];
  std::unique_lock lock(mutex);
  for (;;) {
    desk.called.wait(lock, [&] { return desk.job || is_dismissed; });
    if (!desk.job)
      return;
    lock.unlock();
    desk.job();
    lock.lock();
    desk.job = nullptr;
    if (--busy == 0)
      all_done.notify_one();
  }
}

Workers::Workers(std::size_t count) : shared_(std::make_shared<Shared>(count)) {
  try {
    for (std::size_t worker = 0; worker < count; ++worker)
      threads_.push_back(std::make_unique<DeepThread>([shared = shared_, worker] { shared->serve(worker); }));
  } catch (...) {
    dismiss();
    throw;
  }
}

Workers::~Workers() { dismiss(); }

void Workers::dismiss() {
  const std::scoped_lock lock(shared_->mutex);
  shared_->is_dismissed = true;
  for (std::size_t worker = 0; worker < threads_.size(); ++worker) {
    shared_->desks[worker].called.notify_one();
    if (shared_->desks[worker].job)
      std::ignore = threads_[worker].release();
  }
}

void Workers::give(std::size_t worker, std::function<void()> job) {
  {
    const std::scoped_lock lock(shared_->mutex);
    shared_->desks[worker].job = std::move(job);
    ++shared_->busy;
  }
  shared_->desks[worker].called.notify_one();
}

bool Workers::is_busy(std::size_t worker) const {
  const std::scoped_lock lock(shared_->mutex);
  return shared_->desks[worker].job != nullptr;
}

bool Workers::wait(std::chrono::milliseconds longest) {
  std::unique_lock lock(shared_->mutex);
  return shared_->all_done.wait_for(lock, longest, [&] { return shared_->busy == 0; });
}

} // namespace devs
