#pragma once

#include "base/descriptor.h"

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>

namespace devs {

/// A request to end early and keep what is done, and a pulse that tells busy work when to look up.
class Interrupt {
public:
  /// Thrown out of a wait for input.
  struct Raised {};

  Interrupt();

  void request();
  bool requested() const { return requested_.load(std::memory_order_relaxed); }
  /// Beats many times a second, and after the request.
  const std::atomic<std::uint32_t>& pulse() const { return pulse_; }
  void beat() { pulse_.fetch_add(1, std::memory_order_relaxed); }
  /// Becomes readable with the request.
  int descriptor() const { return event_.number(); }
  /// From now on the work may take as long as it needs to end, since it has much to keep.
  void allow_long_ending() const { has_long_ending_ = true; }
  bool has_long_ending() const { return has_long_ending_; }

private:
  mutable std::atomic<bool> has_long_ending_ = false;
  std::atomic<bool> requested_ = false;
  std::atomic<std::uint32_t> pulse_ = 0;
  Descriptor event_;
};

/// False if the deadline comes first, as it must for the descriptor -1. Throws `Interrupt::Raised`.
bool wait_until_readable(int descriptor, std::chrono::steady_clock::time_point deadline, const Interrupt* interrupt);

/// Runs `work` on a thread with a deep stack, and turns SIGINT, SIGTERM and SIGHUP into an interrupt. Gives its result,
/// or 128 plus the signal. A second signal, or work that does not end within seconds of the first, ends the process.
int run_interruptibly(const std::function<int(const Interrupt&)>& work);

} // namespace devs
