#include "kernel/crew.h"

#include <thread>

namespace devs {
namespace {

template <class Done>
bool spin_until(Done done) {
  constexpr int spins = 4000;
  for (int spin = 0; spin < spins; ++spin) {
    if (done())
      return true;
    __builtin_ia32_pause();
  }
  return false;
}

} // namespace

Crew::Crew(unsigned helpers) : stacks_(helpers) {
  const auto start = [](void* crew) -> void* {
    static_cast<Crew*>(crew)->help();
    return nullptr;
  };
  // With fewer threads than were asked for, the results are the same.
  for (pthread_t thread{}; threads_.size() < helpers && stacks_[threads_.size()].start(thread, start, this);)
    threads_.push_back(thread);
}

Crew::~Crew() {
  dismissed_ = true;
  ++round_;
  round_.notify_all();
  for (const pthread_t thread : threads_)
    pthread_join(thread, nullptr);
}

void Crew::run(std::uint32_t parts, const std::function<void(unsigned, std::uint32_t)>& job) {
  job_ = &job;
  unfinished_ = parts;
  unclaimed_ = static_cast<std::int32_t>(parts);
  ++round_;
  round_.notify_all();
  work(0);
  while (!spin_until([&] { return unfinished_ == 0; }))
    std::this_thread::yield();
}

void Crew::work(unsigned worker) {
  for (std::int32_t part = 0; (part = --unclaimed_) >= 0; --unfinished_)
    (*job_)(worker, part);
}

void Crew::help() {
  const unsigned worker = ++last_worker_;
  for (std::uint32_t seen = 0;;) {
    if (!spin_until([&] { return round_ != seen; }))
      round_.wait(seen);
    seen = round_;
    if (dismissed_)
      return;
    work(worker);
  }
}

} // namespace devs
