#pragma once

#include "kernel/lookahead.h"
#include "kernel/network.h"
#include "kernel/selector.h"
#include "kernel/timer_queue.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

namespace devs {

/// The loop of steps is compiled three times. Most runs have no inputs, classic levels, coupled invariants or
/// observers, and take one of the first two paths, which leave out the tests for all those.
enum class Path : std::uint8_t { Tiny, Queued, General };

/// Knows which components are due, now and later, and owns the lists that a step fills.
///
/// A component with a `ta` of 0 goes straight on to the next step's list, and one with `inf` nowhere. The others go
/// into the queue, unless the network is so small that looking at every component is quicker.
class Agenda {
public:
  explicit Agenda(const Context& context);

  bool selects() const { return selector_.has_value(); }
  bool is_tiny() const { return tiny_count_ != 0; }
  /// Of a tiny network, those that can be due later; at least one.
  std::span<Component* const> tiny_components() const { return {tiny_.data(), tiny_count_}; }
  TimerQueue* queue() { return is_tiny() ? nullptr : &queue_; }
  /// Null unless the network is large.
  Lookahead* lookahead() { return lookahead_ ? &*lookahead_ : nullptr; }

  /// Starts again from the due times in the records.
  void rebuild(Time now);

  template <Path P = Path::General>
  bool any_due() const {
    return selects<P>() ? selector_->any_due() : soon_end_ != soon_;
  }

  /// When nothing is due: the next due time if it is no later than `horizon`, else some time after that.
  template <Path P = Path::General>
  Time next_due(Time horizon) {
    if (!is_tiny<P>())
      return queue_.first(horizon);
    Time earliest = infinity;
    for (const Component* component : tiny_components())
      earliest = std::min(earliest, component->due);
    return earliest;
  }

  /// After `next_due`, moves to a time no later than that.
  template <Path P = Path::General>
  [[gnu::always_inline]] void advance(Time time) {
    if (is_tiny<P>())
      advance_in_tiny_network(time);
    else if (lookahead_)
      advance_in_large_network(time);
    else
      soon_end_ = queue_.take(time, soon_);
    if (selects<P>())
      hand_to_selector({soon_, soon_end_}, time);
  }

  /// Gives the imminent components, if any may be, at the start of the active list; and points the context at the
  /// lists.
  template <Path P = Path::General>
  std::span<Component*> begin_step(Context& context, bool with_imminent) {
    std::swap(active_, soon_);
    Component** end = soon_end_;
    if (selects<P>())
      end = with_imminent ? selector_->choose(active_) : active_;
    context.active_end = end;
    context.soon_end = soon_;
    context.later_end = later_.data();
    return {active_, end};
  }

  template <Path P = Path::General>
  void end_step(const Context& context) {
    soon_end_ = context.soon_end;
    if (!is_tiny<P>())
      queue_.add({later_.data(), context.later_end}, context.now);
    if (selects<P>())
      hand_to_selector({active_, context.active_end}, context.now);
  }

private:
  template <Path P>
  bool selects() const {
    return P == Path::General && selects();
  }
  template <Path P>
  bool is_tiny() const {
    return P == Path::General ? is_tiny() : P == Path::Tiny;
  }

  void advance_in_tiny_network(Time time);
  void hand_to_selector(std::span<Component* const> changed, Time now);
  void advance_in_large_network(Time time);

  Component** active_;
  Component** soon_;
  Component** soon_end_;
  std::array<Component*, tiny_network> tiny_{};
  std::size_t tiny_count_ = 0;

  PagedArray<Timer> later_;
  TimerQueue queue_;
  std::optional<Selector> selector_;
  std::optional<Lookahead> lookahead_; ///< in a large network
  const Network& network_;
  PagedArray<Component*> first_list_, second_list_;
};

} // namespace devs
