#pragma once

#include "equations/branches.h"

#include <optional>

namespace devs {

/// Code whose branches have been recorded.
class Probe {
public:
  /// Replays it on the curve at that time, and gives a branch that has flipped there.
  virtual std::optional<std::size_t> flip_at(Time time) = 0;

protected:
  ~Probe() = default;
};

struct Flip {
  Time time;
  std::size_t branch;
};

struct FlipSearch {
  std::optional<Flip> first;
  bool was_long = false; ///< the gaps wind so much that a longer step should not be searched
};

/// Looks for the first tick after `from`, and up to `to`, at which a branch has flipped. `branches` has the gaps of
/// `from`. An interval is halved until each gap clearly avoids zero in it or runs one way, so a flip is found even if
/// it is soon undone.
FlipSearch find_flip(Probe& probe, const Branches& branches, Time from, Time to);

} // namespace devs
