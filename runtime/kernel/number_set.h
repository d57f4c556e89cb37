#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace devs {

/// A set of small numbers in which the next member is found in a few steps however sparse it is: a bit for each number,
/// and above those, levels with a bit for each word that is not zero.
class NumberSet {
public:
  static constexpr std::uint32_t no_member = UINT32_MAX;

  explicit NumberSet(std::size_t size) {
    do {
      size = (size / word_bits) + 1;
      levels_.emplace_back(size);
    } while (size > 1);
  }

  bool empty() const { return levels_.back()[0] == 0; }

  void insert(std::uint32_t number) {
    for (auto& level : levels_) {
      level[number / word_bits] |= bit(number);
      number /= word_bits;
    }
  }

  void erase(std::uint32_t number) {
    for (auto& level : levels_) {
      level[number / word_bits] &= ~bit(number);
      if (level[number / word_bits] != 0)
        return;
      number /= word_bits;
    }
  }

  /// The least member that is at least `number`, which is at most the size.
  std::uint32_t first_from(std::uint32_t number) const {
    for (std::size_t level = 0; level < levels_.size(); ++level, number = (number / word_bits) + 1) {
      if (number / word_bits >= levels_[level].size())
        break;
      const std::uint64_t rest = levels_[level][number / word_bits] >> (number % word_bits);
      if (rest == 0)
        continue;
      number += std::countr_zero(rest);
      while (level-- > 0)
        number = (number * word_bits) + std::countr_zero(levels_[level][number]);
      return number;
    }
    return no_member;
  }

private:
  static constexpr std::uint32_t word_bits = 64;
  static std::uint64_t bit(std::uint32_t number) { return std::uint64_t{1} << (number % word_bits); }

  std::vector<std::vector<std::uint64_t>> levels_;
};

} // namespace devs
