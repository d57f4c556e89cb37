#pragma once

#include "devs/abi.h"

#include <cstdint>
#include <string>

namespace devs {

/// A message on its way through a coupling with `after`. Its `DelayInfo::contents` follow it in memory. It says all
/// about its own order, so that it can outlive its sender.
struct Letter {
  /// Lets it wait in a `TimerQueue`: it is due when it arrives. The id is the sender's if that is fixed, `none` for an
  /// input, and otherwise as from `Population::locate`.
  Component timed;
  Time sent; ///< the time of the `emit`, also after several delays
  /// Bytes that order those of one `sent` and id: where the sender stood in its members, the serial, and a number for
  /// each later delay. Null for the first delay from a fixed sender, for which the serial is enough.
  Block* lineage;
  std::uint32_t serial; ///< how many were posted before it in its instant
  std::uint32_t delay;  ///< in `ProgramInfo::delays`
  std::uint32_t holder; ///< the instance that has the coupling
  std::uint32_t target; ///< as for `DelayInfo::arrive`

  Time arrival() const { return timed.due; }
  void* contents() { return this + 1; }
  const void* contents() const { return this + 1; }
  /// Also where it is null.
  std::string lineage_bytes() const;
};

/// The order in which letters of one arrival time are delivered.
inline bool precedes(const Letter& a, const Letter& b) {
  if (a.sent != b.sent)
    return a.sent < b.sent;
  if (a.timed.id != b.timed.id)
    return a.timed.id < b.timed.id;
  return a.lineage || b.lineage ? a.lineage_bytes() < b.lineage_bytes() : a.serial < b.serial;
}

} // namespace devs
