#pragma once

#include "devs/abi.h"

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace devs {

/// The components that take the last steps of a zero-time loop.
struct Loop {
  static constexpr std::size_t most_named = 20;

  std::uint64_t max_steps = 0;
  std::uint64_t count = 0;
  /// The first of them in component order: their positions in a split run, and their paths.
  std::vector<std::pair<std::string, std::string>> named;

  std::string rule() const;
};

/// How a run entered the illegal state.
struct Fault {
  enum class Kind : std::uint8_t { Illegal, ZeroTimeLoop, Limit };

  Kind kind = Kind::Illegal;
  Time time = 0;
  std::string path;
  const Site* site = nullptr; ///< null if no one line is to blame
  std::string rule;           ///< what was broken, in plain words
  std::string state;          ///< `{field: value, ...}`; for a coupled invariant, of each component that it read
  std::string processes;      ///< whole lines on those of the component, if it has any
  Loop loop;
  std::vector<std::string> read; ///< the paths of all that a coupled invariant read; none if they were many
  std::string stamp;             ///< in a split run
};

/// `file:line`.
std::string place_of(const Site& site);

/// The report for standard error: several lines, the last one ended too.
std::string describe(const Fault& fault, std::int64_t ticks_per_second);

} // namespace devs
