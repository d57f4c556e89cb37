#pragma once

#include "kernel/context.h"

#include <array>
#include <cstdint>
#include <span>

namespace devs {

/// Hides the latency of memory in a large network with narrow steps, where every step would otherwise wait for its
/// sender, its receiver and their collections in turn. As a timer nears the front of the queue, its record is fetched,
/// then what that points to; then its λ, which changes nothing, is rehearsed to learn the receivers, and they are
/// fetched in the same two stages.
class Lookahead {
public:
  /// Whether the network is too large to stay in the nearer caches.
  static bool is_worthwhile(const Network& network);

  explicit Lookahead(const Context& context);

  /// Called once a step with the timers that come next, of which `passed` have gone since the last call.
  void advance(std::span<const Timer> upcoming, std::size_t passed);

  // These run many components that lie far apart, a few at a time, while fetching what the next ones need.
  void run_outputs(Context& context, std::span<Component* const> imminent);
  void run_transitions(Context& context, std::span<Component* const> active) const;

  // What a rehearsal does in place of sending. These give true if the generated code must not go on to send.
  bool sending(const PortInfo& port, std::uint32_t routes);
  bool delivering(const Component* receiver);

private:
  void fetch_routes(const Component& sender) const;
  void fetch_receivers(Component& sender, Time now);
  void fetch_blocks(const Component& component) const;
  void rehearse(const Timer& timer);

  Context rehearsal_;
  bool rehearses_;
  bool any_blocks_;
  std::array<const Component*, 4> receivers_{}; ///< whose records are on their way
  std::size_t next_receiver_ = 0;
};

} // namespace devs
