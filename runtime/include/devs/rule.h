#pragma once

#include <cstdint>

namespace devs {

/// The checks that generated code makes by itself, with the numbers that it reports when one fails.
enum class Rule : std::uint8_t {
  Range,      ///< (value, low, high)
  ListIndex,  ///< (index, length)
  ArrayIndex, ///< (index, first, count), of a port, component or tally array
  Empty,
  DivisionByZero,
  IntOverflow,
  TimeOverflow,
  UndefinedTime,
  Shift, ///< (distance)
  NanKey,
  Requires,
  Invariant,
  NegativeLifespan, ///< (ta)
  FirstElapsed,     ///< (elapsed, ta)
  Delay,            ///< (delay)
  NegativeSize,     ///< (size)
};

} // namespace devs
