#pragma once

// The parts from which messages about processes are made. Each is of bounded length.

#include "processes/scheduler_view.h"

#include <string>
#include <vector>

namespace devs {

/// How many items of a list are named.
inline constexpr std::size_t most_named = 10;

/// As in "1 request" and "2 requests".
std::string counted(std::size_t count, std::string_view one, std::string_view many);
std::string seconds_text(const SchedulerView& scheduler, Time time);
/// The first of `count` items, with commas, and how many more there are.
template <class Name>
std::string some_of(std::size_t count, Name name) {
  std::string text;
  for (std::size_t index = 0; index < count && index < most_named; ++index)
    text.append(index == 0 ? "" : ", ").append(name(index));
  return count <= most_named ? text : text + " and " + std::to_string(count - most_named) + " more";
}

/// `visit(id: 7)`.
std::string process_text(const SchedulerView& scheduler, std::int64_t process);
/// `doctors, nurses(2)`.
std::string units_text(const SchedulerView& scheduler, const std::vector<Units>& units);
/// `lines, any of (agents[0], agents[1])`, for a process whose request is pending.
std::string request_text(const SchedulerView& scheduler, std::int64_t process);
/// The statement that suspends it: `wait`, `wait until`, `receive`, `together`, or `seize` and its needs.
std::string suspension_text(const SchedulerView& scheduler, std::int64_t process);

} // namespace devs
