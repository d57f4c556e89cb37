#pragma once

#include "devs/abi.h"
#include "equations/scratch.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

namespace devs {

/// A *branch* is a discrete outcome of continuous values, such as a comparison or a `floor`. Code is run once to record
/// its branches, and is then held to them, which makes it a smooth function of time. A branch *flips* where it would
/// really go another way. Its *gap* is a smooth real that is zero there, or else a constant.
class Branches {
public:
  explicit Branches(Pool& pool) : taken_(pool), gaps_(pool) {}

  void begin_recording() {
    taken_.clear();
    gaps_.clear();
    begin(Mode::Record);
  }
  void begin_replay() { begin(Mode::Replay); }
  /// The code takes its branches as they come, and nothing is noted.
  void begin_free_run() { mode_ = Mode::Free; }

  std::int64_t take(const Site* site, std::int64_t value, double gap) {
    if (mode_ == Mode::Record) {
      taken_.push_back({site, value});
      gaps_.push_back(gap);
    }
    if (mode_ != Mode::Replay || next_ == taken_.size())
      return value;
    gaps_[next_] = gap;
    const std::int64_t recorded = taken_[next_].value;
    if (recorded != value) {
      flipped_ = flipped_.value_or(next_);
      widest_flip_ = std::max(widest_flip_, std::abs(gap));
    }
    ++next_;
    return recorded;
  }

  std::size_t size() const { return taken_.size(); }
  const Site* site(std::size_t branch) const { return taken_[branch].site; }
  // Of the latest recording or replay.
  const Reals& gaps() const { return gaps_; }
  std::optional<std::size_t> first_flipped() const { return flipped_; }
  /// The largest gap of a flipped branch.
  double widest_flip() const { return widest_flip_; }

private:
  enum class Mode : std::uint8_t { Record, Replay, Free };

  struct Taken {
    const Site* site;
    std::int64_t value;
  };

  void begin(Mode mode) {
    mode_ = mode;
    next_ = 0;
    flipped_.reset();
    widest_flip_ = 0;
  }

  Mode mode_ = Mode::Free;
  Scratch<Taken> taken_;
  Reals gaps_;
  std::size_t next_ = 0;
  std::optional<std::size_t> flipped_;
  double widest_flip_ = 0;
};

} // namespace devs
