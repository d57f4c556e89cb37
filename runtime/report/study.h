#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace devs {

/// What a report says about how its results came about. Times are in seconds.
struct Study {
  struct Swept {
    std::string name;
    bool is_time = false;
  };

  std::string model, command;
  std::vector<std::pair<std::string, std::string>> parameters; ///< those that are not swept, with their values
  std::vector<Swept> swept;
  std::optional<std::chrono::sys_seconds> epoch; ///< the date of time 0, as the run's clocks show it
  std::optional<double> until, every, cycle;
  double warmup = 0;
  std::uint64_t seed = 1;
  std::int64_t outline_every = 0, outline_start = 0; ///< in ticks
  std::int64_t ticks_per_second = 1;
};

} // namespace devs
