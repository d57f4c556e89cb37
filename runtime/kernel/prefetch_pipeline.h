#pragma once

#include "devs/cursors.h"
#include "kernel/context.h"
#include "kernel/prefetcher.h"
#include "kernel/timer_queue.h"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace devs {

/// Hides the latency of memory in a large network, where every step would otherwise wait for its sender, its receiver
/// and their collections in turn. As a timer nears the front of the queue, its component is prefetched in stages; then
/// its λ, which changes nothing, is rehearsed to learn the receivers, and they are prefetched in stages too. With
/// families, an earlier rehearsal fetches the places where keys are looked up.
class PrefetchPipeline {
public:
  /// Whether the network is too large to stay in the nearer caches.
  static bool is_worthwhile(const Network& network);

  explicit PrefetchPipeline(const Context& context);

  /// To be called between steps, whenever timers have been taken.
  void keep_ahead_of(TimerQueue& queue) {
    // After a refill the front of the queue is somewhere else, and the difference is huge.
    if (const std::size_t passed = (front_of(queue) - last_front_) / sizeof(Timer); passed != 0)
      advance(queue, passed);
  }

  bool any_blocks() const { return prefetcher_.any_blocks(); }

  // These run many components that lie far apart, a few at a time, while fetching what the next ones need.
  void run_outputs(Context& context, std::span<Component* const> imminent);
  void run_transitions(Context& context, std::span<Component* const> active);
  /// How often those have been called.
  std::uint64_t phases() const { return phases_; }

private:
  /// How many bytes from a sender its receivers lie, where that is the same for all, as in a grid. It saves rehearsing.
  using Stencil = std::vector<std::intptr_t>;

  // In timers: how far apart the stages are, and how far ahead the first one is.
  static constexpr std::size_t spacing = 8, reach = 5 * spacing;

  static std::uintptr_t front_of(const TimerQueue& queue) {
    return reinterpret_cast<std::uintptr_t>(queue.upcoming().data());
  }

  void advance(TimerQueue& queue, std::size_t passed);
  std::span<const Component* const> receivers_of(const Component& sender, Time now);
  void expect_input(const Component* receiver);
  std::optional<Stencil> stencil_of(std::span<Component* const> senders, Time now);
  void fetch_receivers(const Component& sender, const std::optional<Stencil>& stencil, Time now);

  Prefetcher prefetcher_;
  Context rehearsal_;
  bool rehearses_ = true;
  std::uint64_t phases_ = 0;
  std::uintptr_t last_front_ = 0;
  std::array<const Component*, Foresight::room> found_{};
  std::array<const Component*, spacing> receivers_{}; ///< a ring of the latest that were found
  std::size_t receiver_count_ = 0;
};

} // namespace devs
