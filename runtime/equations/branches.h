#pragma once

#include "devs/abi.h"
#include "equations/scratch.h"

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
    const auto [where, recorded, noise] = taken_[next_];
    const bool is_noise = std::abs(gap) < noise;
    gaps_[next_] = is_noise ? 0 : gap;
    if (recorded != value) {
      flipped_ = flipped_.value_or(next_);
      has_clear_flip_ |= !is_noise;
    }
    ++next_;
    return recorded;
  }

  /// From now on, a gap counts as zero if it is less than the difference between this one and its latest.
  void set_noise(const Reals& other_gaps) {
    for (std::size_t branch = 0; branch < size(); ++branch)
      taken_[branch].noise = std::abs(gaps_[branch] - other_gaps[branch]);
  }

  std::size_t size() const { return taken_.size(); }
  const Site* site(std::size_t branch) const { return taken_[branch].site; }
  // Of the latest recording or replay.
  const Reals& gaps() const { return gaps_; }
  std::optional<std::size_t> first_flipped() const { return flipped_; }
  /// Whether a branch has flipped by more than its noise.
  bool has_clear_flip() const { return has_clear_flip_; }

private:
  enum class Mode : std::uint8_t { Record, Replay, Free };

  struct Taken {
    const Site* site;
    std::int64_t value;
    double noise = 0;
  };

  void begin(Mode mode) {
    mode_ = mode;
    next_ = 0;
    flipped_.reset();
    has_clear_flip_ = false;
  }

  Mode mode_ = Mode::Free;
  Scratch<Taken> taken_;
  Reals gaps_;
  std::size_t next_ = 0;
  std::optional<std::size_t> flipped_;
  bool has_clear_flip_ = false;
};

} // namespace devs
