#pragma once

#include "kernel/prefetcher.h"

#include <array>
#include <cstdint>
#include <span>

namespace devs {

/// Hides the latency of memory in a large network, where every step would otherwise wait for its sender, its receiver
/// and their collections in turn. As a timer nears the front of the queue, its component is prefetched in stages; then
/// its λ, which changes nothing, is rehearsed to learn the receivers, and they are prefetched too.
class Lookahead {
public:
  /// Whether the network is too large to stay in the nearer caches.
  static bool is_worthwhile(const Network& network);

  explicit Lookahead(const Context& context);

  /// It looks at this many timers, and need be told of them only once in so many steps.
  static constexpr std::size_t reach = 80, stride = 8;

  /// Takes the timers that come next, of which `passed` have gone since the last call.
  void advance(std::span<const Timer> upcoming, std::size_t passed);

  bool any_blocks() const { return prefetcher_.any_blocks(); }

  // These run many components that lie far apart, a few at a time, while fetching what the next ones need.
  void run_outputs(Context& context, std::span<Component* const> imminent);
  void run_transitions(Context& context, std::span<Component* const> active) const;

  // What a rehearsal does in place of sending. These give true if the generated code must not go on to send.
  bool sending(const PortInfo& port, std::uint32_t routes);
  bool delivering(const Component* receiver);

private:
  void fetch_receivers(Component& sender, Time now);
  void rehearse(const Timer& timer);

  Prefetcher prefetcher_;
  Context rehearsal_;
  bool rehearses_;
  bool is_wide_ = false;              ///< so that a receiver's transition is too far off to fetch its blocks now
  std::array<std::size_t, 4> done_{}; ///< for each stage, how many of the upcoming timers have had it
  std::array<const Component*, 8> receivers_{}; ///< whose records are on their way
  std::size_t next_receiver_ = 0;
};

} // namespace devs
