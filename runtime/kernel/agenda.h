#pragma once

#include "kernel/lookahead.h"
#include "kernel/network.h"
#include "kernel/selector.h"
#include "kernel/timer_queue.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace devs {

/// Knows which components are due, now and later, and owns the lists that a step fills.
///
/// A component with a `ta` of 0 goes straight on to the next step's list, and one with `inf` nowhere. The others go
/// into the queue, unless the network is so small that looking at every component is quicker.
class Agenda {
public:
  explicit Agenda(const Context& context);

  /// Starts again from the due times in the records.
  void rebuild(Time now);

  bool any_due() const { return selector_ ? selector_->any_due() : soon_end_ != soon_; }

  /// When nothing is due: the next due time if it is no later than `horizon`, else some time after that.
  Time next_due(Time horizon) {
    if (!is_tiny())
      return queue_.first(horizon);
    Time earliest = infinity;
    for (const Component* component : all_)
      earliest = std::min(earliest, component->due);
    return earliest;
  }

  /// After `next_due`, moves to a time no later than that.
  [[gnu::always_inline]] void advance(Time time) {
    if (is_tiny()) {
      Component** end = soon_;
      for (Component* component : all_) {
        const auto is_due = static_cast<std::uint8_t>(component->due == time);
        component->flags = is_due * Component::imminent;
        *end = component;
        end += is_due;
      }
      soon_end_ = end;
    } else if (lookahead_) {
      advance_in_large_network(time);
    } else {
      soon_end_ = queue_.take(time, soon_);
    }
    if (selector_) [[unlikely]]
      hand_to_selector({soon_, soon_end_}, time);
  }

  /// Gives the imminent components, if any may be, at the start of the active list; and points the context at the
  /// lists.
  std::span<Component*> begin_step(Context& context, bool with_imminent) {
    std::swap(active_, soon_);
    Component** end = soon_end_;
    if (selector_) [[unlikely]]
      end = with_imminent ? selector_->choose(active_) : active_;
    context.active_end = end;
    context.soon_end = soon_;
    context.later_end = later_.data();
    return {active_, end};
  }

  void end_step(const Context& context) {
    soon_end_ = context.soon_end;
    if (!is_tiny())
      queue_.add({later_.data(), context.later_end}, context.now);
    if (selector_) [[unlikely]]
      hand_to_selector({active_, context.active_end}, context.now);
  }

private:
  bool is_tiny() const { return !all_.empty(); }
  void hand_to_selector(std::span<Component* const> changed, Time now);
  void advance_in_large_network(Time time);

  Component** active_;
  Component** soon_;
  Component** soon_end_;
  std::vector<Component*> all_; ///< of a tiny network

  PagedArray<Timer> later_;
  TimerQueue queue_;
  std::optional<Selector> selector_;
  std::optional<Lookahead> lookahead_; ///< in a large network
  const Timer* last_upcoming_ = nullptr;
  const Network& network_;
  PagedArray<Component*> first_list_, second_list_;
};

} // namespace devs
