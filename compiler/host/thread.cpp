#include "host/thread.h"

#include "host/files.h"

namespace devsc::host {

DeepThread::DeepThread(std::function<void()> work) : work_(std::move(work)) {
  constexpr std::size_t stack_bytes = 256 * megabyte; // only the pages that are touched cost memory
  const auto start = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  const int error = pthread_create(&thread_, &attributes, start, &work_);
  pthread_attr_destroy(&attributes);
  if (error != 0)
    throw Failure("cannot start a thread", error);
}

DeepThread::~DeepThread() { pthread_join(thread_, nullptr); }

} // namespace devsc::host
