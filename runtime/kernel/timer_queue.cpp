#include "kernel/timer_queue.h"

#include "devs/cache_line.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace devs {
namespace {

std::uintptr_t address_of(Timer timer) { return reinterpret_cast<std::uintptr_t>(timer.component); }

/// How far to shift numbers up to `span` so that they fall into about so many slots.
int shift_to_fit(std::uint64_t span, std::uint64_t slots) {
  return std::max(0, static_cast<int>(std::bit_width(span)) - static_cast<int>(std::bit_width(slots)));
}

/// For a loop that visits the component of each timer.
void fetch_ahead(const Timer* timer, const Timer* end) {
  constexpr std::ptrdiff_t lead = 32;
  if (end - timer > lead)
    __builtin_prefetch(timer[lead].component);
}

template <class T>
void fetch_whole(const T* object) {
  for (std::size_t offset = 0; object && offset < sizeof(T); offset += cache_line)
    __builtin_prefetch(reinterpret_cast<const std::byte*>(object) + offset);
}

/// Gives a stale timer the due time of its component, if that counts on it. False if it is no longer needed.
bool move_on(Timer& timer, Time now) {
  Component& component = *timer.component;
  if (component.due <= now || component.due == infinity) {
    component.flags &= ~Component::has_timer;
    return false;
  }
  component.flags |= Component::has_timer;
  timer.due = component.due;
  return true;
}

void insertion_sort(Timer* begin, const Timer* end) {
  for (Timer* next = begin + 1; next < end; ++next) {
    const Timer timer = *next;
    Timer* place = next;
    for (; place != begin && place[-1].due > timer.due; --place)
      *place = place[-1];
    *place = timer;
  }
}

} // namespace

TimerQueue::TimerQueue(std::size_t component_count) : purge_size_((3 * component_count) + 32) {}

TimerQueue::~TimerQueue() = default;

void TimerQueue::clear() {
  gather_into_near();
  near_begin_ = near_end_;
  near_limit_ = infinity;
}

void TimerQueue::postpone(Timer early, Time now) {
  if (move_on(early, now))
    add_within_step(early, now);
}

void TimerQueue::postpone_early(Time now) {
  for (const Timer timer : early_)
    postpone(timer, now);
  early_.clear();
}

/// Moves the shorter side aside, until that has cost as much as spilling `near` and sorting it back would.
void TimerQueue::add_deep_in_near(Timer timer, Time now) {
  constexpr std::size_t search_cost = 32, spill_cost_each = 48;
  Timer* const place = std::ranges::upper_bound(near_begin_, near_end_, timer.due, {}, &Timer::due);
  const std::size_t before = place - near_begin_, after = near_end_ - place;
  if (before < after && near_begin_ != reinterpret_cast<Timer*>(near_storage_.data())) {
    *std::copy(near_begin_, place, near_begin_ - 1) = timer;
    --near_begin_;
    deep_cost_ += search_cost + before;
  } else {
    std::copy_backward(place, near_end_, near_end_ + 1);
    *place = timer;
    ++near_end_;
    deep_cost_ += search_cost + after;
  }
  if (deep_cost_ > spill_cost_each * near_count())
    spill(now);
}

Timer* TimerQueue::extend(unsigned bucket) {
  Chunk* chunk = free_chunks_;
  if (chunk) {
    free_chunks_ = chunk->previous;
    if (free_chunks_) {
      __builtin_prefetch(free_chunks_->timers.data(), 1);
      __builtin_prefetch(&free_chunks_->previous, 1);
    }
  } else {
    if (unused_chunks_.empty()) {
      const Pages& pages =
          chunk_pages_.emplace_back(std::size_t{32 << 10} << std::min<std::size_t>(chunk_pages_.size(), 7));
      void* start = pages.data();
      std::size_t size = pages.size();
      std::align(alignof(Chunk), sizeof(Chunk), start, size);
      unused_chunks_ = {static_cast<Chunk*>(start), size / sizeof(Chunk)};
    }
    chunk = unused_chunks_.data();
    unused_chunks_ = unused_chunks_.subspan(1);
  }
  chunk->previous = chunk_of(wheel_->ends[bucket]);
  chunk->before_previous = chunk->previous ? chunk->previous->previous : nullptr;
  wheel_->occupied[bucket / word_bits] |= std::uint64_t{1} << (bucket % word_bits);
  wheel_->occupied_words |= std::uint64_t{1} << (bucket / word_bits);
  return chunk->timers.data();
}

Time TimerQueue::start_of(unsigned bucket) const {
  const unsigned shift = bucket / digits * digit_bits;
  return static_cast<Time>(((base_ >> shift & ~std::uint64_t{digits - 1}) | (bucket % digits)) << shift);
}

unsigned TimerQueue::first_bucket() const {
  const unsigned word = std::countr_zero(wheel_->occupied_words);
  return (word * word_bits) + std::countr_zero(wheel_->occupied[word]);
}

/// Stops early once it has found more than `enough` timers with different times.
TimerQueue::Survey TimerQueue::survey(unsigned bucket, std::size_t enough) const {
  Survey found;
  for (Timer* end = wheel_->ends[bucket]; end && (found.count <= enough || found.earliest == found.latest);) {
    Chunk* chunk = chunk_of(end);
    fetch_whole(chunk->before_previous);
    for (const Timer& timer : std::span(chunk->timers.data(), end)) {
      found.earliest = std::min(found.earliest, timer.due);
      found.latest = std::max(found.latest, timer.due);
    }
    found.count += end - chunk->timers.data();
    end = chunk->previous ? chunk->previous->timers.end() : nullptr;
  }
  return found;
}

/// Leaves the bucket empty, and gives the end of its timers.
Timer* TimerQueue::detach(unsigned bucket) {
  std::uint64_t& word = wheel_->occupied[bucket / word_bits];
  word &= ~(std::uint64_t{1} << (bucket % word_bits));
  wheel_->occupied_words &= ~(static_cast<std::uint64_t>(word == 0) << (bucket / word_bits));
  return std::exchange(wheel_->ends[bucket], nullptr);
}

/// Adds the timers again, after the base has moved. It takes one pass, since they may be far from any cache.
void TimerQueue::spread(unsigned bucket) {
  for (Timer* end = detach(bucket); end;) {
    Chunk* chunk = chunk_of(end);
    fetch_whole(chunk->before_previous);
    far_count_ -= end - chunk->timers.data();
    for (const Timer timer : std::span(chunk->timers.data(), end))
      add_far(timer);
    end = chunk->previous ? chunk->previous->timers.end() : nullptr;
    chunk->previous = std::exchange(free_chunks_, chunk);
  }
}

/// Visits the timers in the order of their coming, which tends to be the order of their components in memory.
template <class Visit>
void TimerQueue::empty_bucket(unsigned bucket, Visit visit) {
  Timer* const last_end = detach(bucket);
  Chunk* oldest = nullptr;
  for (Chunk* chunk = chunk_of(last_end); chunk;) {
    if (chunk->before_previous)
      __builtin_prefetch(&chunk->before_previous->previous);
    chunk = std::exchange(chunk->previous, std::exchange(oldest, chunk));
  }
  while (Chunk* chunk = oldest) {
    oldest = chunk->previous;
    fetch_whole(oldest);
    const std::span timers(chunk->timers.data(), oldest ? chunk->timers.end() : last_end);
    far_count_ -= timers.size();
    for (const Timer& timer : timers)
      visit(timer);
    chunk->previous = std::exchange(free_chunks_, chunk);
  }
}

void TimerQueue::make_near_room(std::size_t count) {
  if (static_cast<std::size_t>(near_storage_end_ - near_end_) >= count)
    return;
  const std::size_t kept = near_count();
  if (kept != 0)
    std::memmove(near_storage_.data(), near_begin_, kept * sizeof(Timer));
  near_storage_.grow(((2 * kept) + count + 256) * sizeof(Timer));
  near_begin_ = reinterpret_cast<Timer*>(near_storage_.data());
  near_end_ = near_begin_ + kept;
  near_storage_end_ = near_begin_ + (near_storage_.size() / sizeof(Timer));
}

bool TimerQueue::refill(Time horizon) {
  near_begin_ = near_end_ = reinterpret_cast<Timer*>(near_storage_.data());
  fill_near(horizon, 0);
  return near_count() != 0;
}

void TimerQueue::top_up() {
  if (near_count() != 0 && !awaits_refill_)
    fill_near(infinity, near_count());
}

void TimerQueue::fill_near(Time horizon, std::size_t kept) {
  deep_cost_ = 0;
  // Enough to prefetch from, yet so few that new timers seldom land among them.
  const std::size_t wanted = std::clamp<std::size_t>(far_count_ / 128, 4, 256);
  const std::size_t crowded = std::max<std::size_t>(longest_move, 4 * wanted);
  while (far_count_ != 0 && near_count() < kept + wanted) {
    const unsigned bucket = first_bucket();
    const Time start = start_of(bucket);
    if (start > horizon)
      break;
    const Survey contents = survey(bucket, crowded);
    awaits_refill_ = contents.count > crowded && near_count() != 0;
    if (awaits_refill_)
      break;
    if (contents.count > crowded && (contents.earliest != contents.latest || contents.earliest > horizon)) {
      near_limit_ = contents.earliest == contents.latest ? horizon : start;
      base_ = near_limit_;
      spread(bucket);
      continue;
    }
    sort_into_near(bucket, contents);
    near_limit_ = far_count_ == 0 ? infinity : start_of(first_bucket());
  }
}

/// Gives the size of the fullest slot.
template <class Slot>
std::uint32_t TimerQueue::count_sort(std::span<const Timer> timers, std::size_t slots, Slot slot, Timer* out) {
  slot_starts_.assign(slots, 0);
  for (const Timer& timer : timers)
    ++slot_starts_[slot(timer)];
  std::uint32_t total = 0, fullest = 0;
  for (std::uint32_t& start : slot_starts_) {
    fullest = std::max(fullest, start);
    total += std::exchange(start, total);
  }
  for (const Timer& timer : timers)
    out[slot_starts_[slot(timer)]++] = timer;
  return fullest;
}

void TimerQueue::sort_by_address(std::span<Timer> timers) {
  unsorted_.assign(timers.begin(), timers.end());
  std::uintptr_t lowest = UINTPTR_MAX, highest = 0;
  for (const Timer& timer : timers) {
    lowest = std::min(lowest, address_of(timer));
    highest = std::max(highest, address_of(timer));
  }
  const int shift = shift_to_fit(highest - lowest, timers.size() / 4);
  const auto slot = [&](Timer timer) { return (address_of(timer) - lowest) >> shift; };
  count_sort(unsorted_, ((highest - lowest) >> shift) + 1, slot, timers.data());
}

Component** TimerQueue::take_by_address(Time time, Component** out) {
  const std::span timers(near_begin_, std::ranges::upper_bound(near_begin_, near_end_, time, {}, &Timer::due));
  if (!std::ranges::is_sorted(timers, {}, address_of))
    sort_by_address(timers);
  for (const Timer* end = timers.data() + timers.size(); near_begin_ != end; ++near_begin_) {
    fetch_ahead(near_begin_, end);
    out = take_if_live(*near_begin_, out);
  }
  postpone_early(time);
  return out;
}

void TimerQueue::sort_into_near(unsigned bucket, const Survey& contents) {
  make_near_room(contents.count);
  Timer* const begin = near_end_;
  near_end_ += contents.count;
  constexpr std::size_t few = 4;
  if (contents.count <= few || contents.earliest == contents.latest) {
    Timer* out = begin;
    empty_bucket(bucket, [&](Timer timer) { *out++ = timer; });
    if (contents.earliest != contents.latest)
      insertion_sort(begin, near_end_);
    return;
  }

  // Counting by the leading bits of the time leaves little for an insertion sort to do, unless the times cluster.
  const auto span = static_cast<std::uint64_t>(contents.latest - contents.earliest);
  const int shift = shift_to_fit(span, 2 * contents.count);
  if (unsorted_.size() < contents.count)
    unsorted_.resize(contents.count);
  Timer* out = unsorted_.data();
  empty_bucket(bucket, [&](Timer timer) { *out++ = timer; });
  const auto slot = [&](Timer timer) { return static_cast<std::uint64_t>(timer.due - contents.earliest) >> shift; };
  const std::uint32_t fullest = count_sort({unsorted_.data(), out}, (span >> shift) + 1, slot, begin);
  if (fullest > longest_move)
    std::ranges::sort(begin, near_end_, {}, &Timer::due);
  else
    insertion_sort(begin, near_end_);
}

/// Leaves every timer in `near`, in no order.
void TimerQueue::gather_into_near() {
  make_near_room(far_count_);
  while (far_count_ != 0)
    empty_bucket(first_bucket(), [&](Timer timer) { *near_end_++ = timer; });
}

void TimerQueue::spill(Time now) {
  if (!wheel_)
    wheel_ = std::make_unique<Wheel>();
  // The base may advance to any time before the first bucket. It is ahead only if `first` looked beyond an input.
  if (now < static_cast<Time>(base_) || now >= near_limit_)
    gather_into_near();
  base_ = now;
  near_limit_ = now;
  for (; near_begin_ != near_end_; ++near_begin_)
    if (near_begin_->due > now)
      add_far(*near_begin_);
}

void TimerQueue::purge(Time now) {
  gather_into_near();
  // Between steps no component has input, so that flag can mark those whose live timer has been seen.
  Timer* kept = near_begin_;
  for (Timer& timer : std::span(near_begin_, near_end_)) {
    fetch_ahead(&timer, near_end_);
    Component& component = *timer.component;
    const bool is_live =
        component.due == timer.due || ((component.flags & Component::has_timer) && move_on(timer, now));
    if (is_live && !(component.flags & Component::has_input)) {
      component.flags |= Component::has_input;
      *kept++ = timer;
    }
  }
  near_end_ = kept;
  for (const Timer& timer : upcoming()) {
    fetch_ahead(&timer, near_end_);
    timer.component->flags &= ~Component::has_input;
  }
  if (near_end_ - near_begin_ > longest_move) {
    spill(now);
  } else {
    insertion_sort(near_begin_, near_end_);
    near_limit_ = infinity;
  }
}

} // namespace devs
