#pragma once

#include "collections/pages.h"
#include "kernel/context.h"

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace devs {

/// The components that are due at a later, finite time.
///
/// The earliest timers are in `near`, a short sorted array, and a small model needs no more. The others wait unsorted
/// in a wheel: a timer's level is the highest byte in which its time differs from `base`, and that byte is its bucket.
/// When `near` runs out, the first buckets are sorted into it; one that is too full is first spread over lower levels.
/// So a timer moves at most once a level, whatever the distribution of delays, and there is no width to tune.
///
/// A cancelled timer is not looked for. It is dropped when it comes up, or when such timers outnumber the components.
/// A time-out that is restarted again and again adds none: its one timer (`Component::has_timer`) moves on when it
/// comes up too early.
class TimerQueue {
public:
  explicit TimerQueue(std::size_t component_count);
  TimerQueue(const TimerQueue&) = delete;
  TimerQueue& operator=(const TimerQueue&) = delete;
  ~TimerQueue();

  void clear();

  /// The timers are after `now`.
  void add(std::span<const Timer> timers, Time now) {
    for (const Timer timer : timers)
      add_within_step(timer, now);
    purge_if_needed(now);
  }

  /// Never purges, which can be done only between steps.
  [[gnu::always_inline]] void add_within_step(Timer timer, Time now) {
    if (timer.due < near_limit_)
      add_near(timer, now);
    else
      add_far(timer);
  }

  void purge_if_needed(Time now) {
    if (far_count_ + near_count() > purge_size_) [[unlikely]]
      purge(now);
  }

  /// The earliest due time, if it is no later than `horizon`; else some time after `horizon`, or `infinity`.
  Time first(Time horizon) {
    while (near_begin_ != near_end_ || refill(horizon)) {
      const Timer timer = *near_begin_;
      if (timer.component->due == timer.due)
        return timer.due;
      ++near_begin_;
      if (timer.component->flags & Component::has_timer)
        postpone(timer, timer.due - 1); // no timer is that early, as none would be at the present time
    }
    return infinity;
  }

  /// After `first`: marks the components that are due at `time` as imminent, and writes them from `out` on.
  Component** take(Time time, Component** out) {
    Timer* timer = near_begin_;
    for (; timer != near_end_ && timer->due == time; ++timer)
      out = take_if_live(*timer, out);
    near_begin_ = timer;
    if (!early_.empty())
      postpone_early(time);
    return out;
  }

  /// After `first`, for one who takes that timer from `upcoming`. Its component then has none.
  void drop_first() { (near_begin_++)->component->flags &= ~Component::has_timer; }

  /// After `first`: whether many timers are due at `time`.
  bool is_wide(Time time) const { return near_count() > wide_instant && near_begin_[wide_instant].due == time; }
  /// As `take`, but roughly in the order of the components in memory.
  Component** take_by_address(Time time, Component** out);

  /// The timers that come next, stale ones too.
  std::span<const Timer> upcoming() const { return {near_begin_, near_end_}; }
  /// Lengthens `upcoming`, if that takes no spreading of a crowded bucket.
  void top_up();

  /// Calls `visit(Timer)` in no order, for stale ones too.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const Timer timer : upcoming())
      visit(timer);
    for (unsigned bucket = 0; wheel_ && bucket < bucket_count; ++bucket) {
      for (Timer* end = wheel_->ends[bucket]; end;) {
        Chunk* chunk = chunk_of(end);
        for (const Timer timer : std::span(chunk->timers.data(), end))
          visit(timer);
        end = chunk->previous ? chunk->previous->timers.end() : nullptr;
      }
    }
  }

private:
  static constexpr unsigned digit_bits = 8, digits = 1U << digit_bits, levels = 64 / digit_bits;
  static constexpr unsigned bucket_count = levels * digits, word_bits = 64;
  /// Adding to `near` looks at no more than this many timers one by one.
  static constexpr std::ptrdiff_t longest_move = 48;
  static constexpr std::size_t wide_instant = 1024;

  /// Part of a bucket. Its alignment lets a bucket be one pointer, to the next free timer of its last chunk.
  struct alignas(512) Chunk {
    std::array<Timer, 31> timers;
    Chunk* previous;
    const Chunk* before_previous; ///< to prefetch
  };

  struct Wheel {
    std::array<Timer*, bucket_count> ends{};
    std::array<std::uint64_t, bucket_count / word_bits> occupied{};
    std::uint64_t occupied_words = 0;
  };

  struct Survey {
    std::size_t count = 0;
    Time earliest = infinity, latest = 0;
  };

  static Chunk* chunk_of(Timer* end) {
    return reinterpret_cast<Chunk*>(reinterpret_cast<std::uintptr_t>(end) & ~(alignof(Chunk) - 1));
  }

  [[gnu::always_inline]] Component** take_if_live(Timer timer, Component** out) {
    Component* component = timer.component;
    const std::uint8_t flags = component->flags;
    const bool is_live = component->due == timer.due;
    if (!is_live & ((flags & Component::has_timer) != 0)) [[unlikely]]
      early_.push_back(timer);
    const auto is_new = static_cast<std::uint8_t>(is_live & !(flags & Component::imminent));
    component->flags = (flags & ~Component::has_timer) | (is_new * Component::imminent);
    *out = component;
    return out + is_new;
  }

  std::size_t near_count() const { return near_end_ - near_begin_; }

  void add_near(Timer timer, Time now) {
    if (near_end_ == near_storage_end_) [[unlikely]]
      make_near_room(1);
    if (near_count() > longest_move && near_end_[-longest_move].due > timer.due) [[unlikely]]
      return add_deep_in_near(timer, now);
    Timer* place = near_end_++;
    for (; place != near_begin_ && place[-1].due > timer.due; --place)
      *place = place[-1];
    *place = timer;
  }

  void add_far(Timer timer) {
    const auto time = static_cast<std::uint64_t>(timer.due);
    const unsigned level = (63 - __builtin_clzll((time ^ base_) | 1)) / digit_bits;
    const unsigned bucket = (level * digits) + ((time >> (level * digit_bits)) % digits);
    Timer* end = wheel_->ends[bucket];
    if (!end || end == chunk_of(end)->timers.end())
      end = extend(bucket);
    *end = timer;
    __builtin_prefetch(end + 4, 1);
    wheel_->ends[bucket] = end + 1;
    ++far_count_;
  }

  void postpone(Timer early, Time now);
  void postpone_early(Time now);
  void add_deep_in_near(Timer timer, Time now);
  Timer* extend(unsigned bucket);
  Time start_of(unsigned bucket) const;
  unsigned first_bucket() const;
  Survey survey(unsigned bucket, std::size_t enough) const;
  Timer* detach(unsigned bucket);
  void spread(unsigned bucket);
  template <class Visit>
  void empty_bucket(unsigned bucket, Visit visit);

  void make_near_room(std::size_t count);
  bool refill(Time horizon);
  void fill_near(Time horizon, std::size_t kept);
  void sort_into_near(unsigned bucket, const Survey& contents);
  void sort_by_address(std::span<Timer> timers);
  template <class Slot>
  std::uint32_t count_sort(std::span<const Timer> timers, std::size_t slots, Slot slot, Timer* out);

  void spill(Time now);
  void gather_into_near();
  void purge(Time now);

  Timer* near_begin_ = nullptr;
  Timer* near_end_ = nullptr;
  Timer* near_storage_end_ = nullptr;
  Time near_limit_ = infinity; ///< timers before this are in `near`, and the others in the wheel
  std::uint64_t base_ = 0;
  std::size_t far_count_ = 0;
  std::size_t purge_size_;
  std::size_t deep_cost_ = 0;    ///< of adding to `near` since it was last filled, in timers moved
  bool awaits_refill_ = false;   ///< the first bucket is too crowded to top up from
  std::unique_ptr<Wheel> wheel_; ///< made by the first spill

  Pages near_storage_;
  Chunk* free_chunks_ = nullptr;
  std::span<Chunk> unused_chunks_;
  std::vector<Pages> chunk_pages_;
  std::vector<Timer> unsorted_;
  std::vector<Timer> early_; ///< to be postponed once an instant has been taken
  std::vector<std::uint32_t> slot_starts_;
};

} // namespace devs
