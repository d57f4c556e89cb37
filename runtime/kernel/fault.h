#pragma once

#include "devs/abi.h"

#include <cstdint>
#include <string>

namespace devs {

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
};

/// `file:line`.
std::string place_of(const Site& site);

/// The report for standard error: several lines, the last one ended too.
std::string describe(const Fault& fault, std::int64_t ticks_per_second);

} // namespace devs
