#pragma once

#include "kernel/network.h"
#include "kernel/population.h"
#include "kernel/prefetch_pipeline.h"
#include "kernel/selector.h"
#include "kernel/timer_queue.h"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <span>
#include <utility>

namespace devs {

/// Knows which components are due, now and later, and owns the lists that a step fills.
///
/// A component with a `ta` of 0 goes straight on to the next step's list, and one with `inf` nowhere. The others go
/// into the queue, unless the network is so small that looking at every component is quicker.
///
/// It points at records and has lists of a fixed size. A network with families makes a new one whenever records move or
/// it outgrows this, which is seldom because both double.
class Agenda {
public:
  Agenda(const Context& context, bool prefetches);

  bool selects() const { return selects_; }
  bool has_room() const { return network_.id_count() < room_; }
  bool is_tiny() const { return tiny_count_ != 0; }
  /// Of a tiny network, those that can be due later; at least one.
  std::span<Component* const> tiny_components() const { return {tiny_.data(), tiny_count_}; }
  TimerQueue* queue() { return is_tiny() ? nullptr : &queue_; }
  /// Null unless it prefetches.
  PrefetchPipeline* pipeline() { return pipeline_ ? &*pipeline_ : nullptr; }

  /// Starts again from the due times in the records.
  void rebuild(Time now);

  // Between steps, for members.
  void enter(Component& component, Time now);
  void cancel(Component& component);
  /// After the last `cancel` of a step, and before any record is used again.
  void drop_cancelled();

  bool any_due() const {
    if (!selects())
      return soon_end_ != soon_;
    return selector_ ? selector_->any_due() : member_selector_->any_due();
  }

  /// The component that is due, if there is just one and no classic level.
  Component* lone_sender() const { return soon_end_ == soon_ + 1 && !selects() ? *soon_ : nullptr; }

  /// When nothing is due: the next due time if it is no later than `horizon`, else some time after that.
  Time next_due(Time horizon) {
    if (!is_tiny())
      return queue_.first(horizon);
    Time earliest = infinity;
    for (const Component* component : tiny_components())
      earliest = std::min(earliest, component->due);
    return earliest;
  }

  /// After `next_due`, moves to a time no later than that.
  [[gnu::always_inline]] void advance(Time time) {
    if (is_tiny())
      advance_in_tiny_network(time);
    else if (pipeline_)
      advance_in_large_network(time);
    else
      soon_end_ = queue_.take(time, soon_);
    if (selects())
      hand_to_selector({soon_, soon_end_}, time);
  }

  /// Gives the imminent components, if any may be, at the start of the active list; and points the context at the
  /// lists.
  std::span<Component*> begin_step(Context& context, bool with_imminent) {
    std::swap(active_, soon_);
    Component** end = soon_end_;
    if (selects() && with_imminent)
      end = selector_ ? selector_->choose(active_) : member_selector_->choose(active_);
    else if (selects())
      end = active_;
    context.active_end = end;
    context.soon_end = soon_;
    context.later_end = later_.data();
    return {active_, end};
  }

  /// Lends the lists to a run of direct steps, which leaves the end of the next step's list in the context.
  void begin_direct_steps(Context& context, DirectSteps& run) {
    run.soon = soon_;
    run.done = active_;
    context.later_end = later_.data();
  }
  void end_direct_steps(const Context& context) { soon_end_ = context.soon_end; }

  void end_step(const Context& context) {
    soon_end_ = context.soon_end;
    if (!is_tiny())
      queue_.add({later_.data(), context.later_end}, context.now);
    if (selects())
      hand_to_selector({active_, context.active_end}, context.now);
  }

private:
  void advance_in_tiny_network(Time time);
  void set_due(const Component& component, bool is_due);
  void hand_to_selector(std::span<Component* const> changed, Time now);
  void advance_in_large_network(Time time);

  Component** active_;
  Component** soon_;
  Component** soon_end_;
  std::array<Component*, tiny_network> tiny_{};
  std::size_t tiny_count_ = 0;
  bool selects_;
  std::size_t room_;

  PagedArray<Timer> later_;
  TimerQueue queue_;
  std::optional<Selector> selector_;
  std::unique_ptr<MemberSelector> member_selector_;
  std::optional<PrefetchPipeline> pipeline_; ///< in a large network
  const Network& network_;
  PagedArray<Component*> first_list_, second_list_;
};

} // namespace devs
