#include "kernel/timer_queue.h"
#include "random/stream.h"

#include <catch2/catch.hpp>

#include <algorithm>
#include <set>
#include <utility>

namespace {

using namespace devs;

/// Schedules components in a queue and in a sorted set alike.
class Pair {
public:
  explicit Pair(std::uint32_t count) : components_(count), taken_(count + 1), queue_(count) {
    for (std::uint32_t id = 0; id < count; ++id)
      components_[id] = {.due = infinity, .id = id};
  }

  void schedule(std::uint32_t id, Time due, bool is_fixed = false) {
    Component& component = components_[id];
    component.flags &= Component::has_timer;
    if (due == component.due)
      return;
    sorted_.erase({component.due, id});
    component.due = due;
    if (due == infinity)
      return;
    sorted_.emplace(due, id);
    if (is_fixed && std::exchange(component.flags, Component::has_timer) != 0)
      return;
    const Timer timer{.due = due, .component = &component};
    queue_.add({&timer, 1}, now);
  }

  /// Goes to the first due time or the horizon, as a run does before an input, and gives the components that are due.
  std::vector<std::uint32_t> advance(Time horizon) {
    now = std::min(queue_.first(horizon), horizon);
    if (now != std::min(sorted_.empty() ? infinity : sorted_.begin()->first, horizon))
      FAIL("the queue gives the wrong time, " << now);
    Component** end =
        queue_.is_wide(now) ? queue_.take_by_address(now, taken_.data()) : queue_.take(now, taken_.data());
    std::vector<std::uint32_t> given, expected;
    for (const Component* component : std::span(taken_.data(), end))
      given.push_back(component->id);
    std::ranges::sort(given);
    for (auto entry = sorted_.begin(); entry != sorted_.end() && entry->first == now; ++entry)
      expected.push_back(entry->second);
    if (given != expected)
      FAIL("the queue gives the wrong components at " << now);
    for (const std::uint32_t id : given)
      schedule(id, infinity);
    return given;
  }

  void top_up() { queue_.top_up(); }

  Time now = 0;

private:
  std::vector<Component> components_;
  std::vector<Component*> taken_;
  TimerQueue queue_;
  std::set<std::pair<Time, std::uint32_t>> sorted_;
};

} // namespace

TEST_CASE("the timer queue agrees with a sorted set") {
  const std::uint32_t count = GENERATE(7, 200, 4000);
  const unsigned widest_delay = GENERATE(1, 12, 44);
  const unsigned cancellations = GENERATE(0, 3);
  const bool tops_up = GENERATE(false, true);
  const bool has_time_outs = GENERATE(false, true);
  CAPTURE(count, widest_delay, cancellations, tops_up, has_time_outs);
  Stream random{count + widest_delay};
  const auto delay = [&] { return 1 + static_cast<Time>(random.next() >> (63 - (random.next() % widest_delay))); };

  Pair pair(count);
  std::vector<Time> fixed_lifespans(count);
  std::ranges::generate(fixed_lifespans, delay);
  const auto restart = [&](std::uint32_t id) {
    const bool is_fixed = has_time_outs && id % 3 != 0;
    pair.schedule(id, pair.now + (is_fixed ? fixed_lifespans[id] : delay()), is_fixed);
  };
  for (std::uint32_t id = 0; id < count; ++id)
    restart(id);
  std::size_t events = 0;
  for (int instant = 0; instant < 50'000 && events < 12'000; ++instant) {
    const std::vector<std::uint32_t> due = pair.advance(random.next() % 4 == 0 ? pair.now + delay() : infinity - 1);
    events += due.size();
    if (tops_up && random.next() % 8 == 0)
      pair.top_up();
    for (std::size_t change = 0; change < cancellations * (due.size() + 1); ++change) {
      if (change % 8 == 1)
        pair.schedule(random.next() % count, infinity);
      else
        restart(random.next() % count);
    }
    std::ranges::for_each(due, restart);
  }
  CHECK(events >= 12'000);
}
