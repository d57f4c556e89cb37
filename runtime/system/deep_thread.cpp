#include "system/deep_thread.h"

#include "base/bad_input.h"

#include <utility>

namespace devs {

DeepThread::DeepThread(std::function<void()> work, std::function<void()> ended)
    : work_(std::move(work)), ended_(std::move(ended)) {
  if (!stack_.start(thread_, enter, this))
    fail_to("start", "a thread");
}

DeepThread::~DeepThread() {
  if (!joined_)
    pthread_join(thread_, nullptr);
}

void DeepThread::join() {
  joined_ = true;
  pthread_join(thread_, nullptr);
  if (failure_)
    std::rethrow_exception(failure_);
}

void* DeepThread::enter(void* self) {
  auto& thread = *static_cast<DeepThread*>(self);
  try {
    thread.work_();
  } catch (...) {
    thread.failure_ = std::current_exception();
  }
  thread.ended_();
  return nullptr;
}

} // namespace devs
