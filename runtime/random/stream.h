#pragma once

// The numbers that a seed gives are part of the product's promise: tests pin them, and they never change.

#include <cstdint>

namespace devs {

/// A SplitMix64 generator (Steele, Lea and Flood, 2014). Any key is a good first state.
struct Stream {
  static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15;

  std::uint64_t state;

  std::uint64_t next() {
    std::uint64_t bits = state += increment;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }
};

/// The key of one part of `parent`. It differs for every part, and is unrelated to the parent's own draws.
inline std::uint64_t derive_key(std::uint64_t parent, std::uint64_t part) {
  return Stream{Stream{parent}.next() + (part * Stream::increment)}.next();
}

} // namespace devs
