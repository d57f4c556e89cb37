#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace devsc::verify {

/// Takes every way through a step, by running it again and again: each run repeats the choices of the one before, up to
/// the last that has an option left.
class Choices {
public:
  /// The next run takes these options, and then always the first.
  void follow(std::span<const std::uint32_t> taken) {
    taken_.assign(taken.begin(), taken.end());
    counts_.resize(taken_.size());
  }

  void begin_run() { next_ = 0; }

  /// One of so many options, from 0.
  std::uint32_t choose(std::uint32_t count) {
    if (next_ == taken_.size()) {
      taken_.push_back(0);
      counts_.push_back(0);
    }
    counts_[next_] = count;
    return taken_[next_++];
  }

  /// False if the last run took the last way.
  bool advance() {
    for (; !taken_.empty(); taken_.pop_back(), counts_.pop_back())
      if (++taken_.back() < counts_.back())
        return true;
    return false;
  }

  std::span<const std::uint32_t> taken() const { return taken_; }

private:
  std::vector<std::uint32_t> taken_, counts_;
  std::size_t next_ = 0;
};

} // namespace devsc::verify
