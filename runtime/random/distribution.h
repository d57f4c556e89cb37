#pragma once

// A `dist` value is a Block whose bytes start with a Distribution; null is the constant 0. Each value has one form, so
// that distributions compare as bytes.

#include "devs/arithmetic.h"
#include "devs/distribution_kind.h"
#include "devs/type_info.h"
#include "random/stream.h"

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace devs {

/// How many operations a derived distribution may apply to a draw.
inline constexpr int deepest_derivation = 100;

/// A *word* holds a bool, int or time as an int64, and a real as the bits of a double. This has no padding.
struct Distribution {
  DistKind kind = DistKind::Constant;
  TypeKind result = TypeKind::Int;
  TypeKind operand = TypeKind::Signal; ///< of a derived distribution: the type of `a`
  std::uint8_t depth = 0;              ///< of a derived distribution: how many operations it applies
  std::uint8_t zeros[4] = {};
  /// The parameters as words, then what has been worked out from them, then zeros. For lists, `a` counts the samples
  /// and `b` the weights. For a derived distribution, `a` is the plain operand.
  std::uint64_t a = 0, b = 0, c = 0;

  // What follows it in its block: the samples, the weights and their running sums; or else the source.
  std::span<const std::uint64_t> samples() const { return {reinterpret_cast<const std::uint64_t*>(this + 1), a}; }
  std::span<const double> weights() const { return {reinterpret_cast<const double*>(this + 1) + a, b}; }
  std::span<const double> running_sums() const { return {weights().data() + b, b}; }
  const Distribution& source() const { return this[1]; }
};

/// The int or real that a word holds.
inline double number_in(TypeKind kind, std::uint64_t word) {
  return kind == TypeKind::Real ? std::bit_cast<double>(word) : static_cast<double>(static_cast<std::int64_t>(word));
}

/// The bytes of a block, which must not be empty.
inline const Distribution& distribution_in(std::string_view bytes) {
  return *reinterpret_cast<const Distribution*>(bytes.data());
}

/// The head of a block that may be empty.
inline Distribution head_of(std::string_view bytes, TypeKind gives) {
  return bytes.empty() ? Distribution{.result = gives} : distribution_in(bytes);
}

/// Readies a distribution whose parameters are words. Gives why they are bad, in plain words, or else null.
const char* complete(Distribution& distribution);

/// The bytes of the block of a completed distribution whose parameters are words.
std::string_view block_bytes_of(const Distribution& distribution);

struct MadeDistribution {
  std::string bytes;
  const char* problem = nullptr;
  bool passed_last_tick = false;
};

MadeDistribution make_from_words(Distribution distribution);

MadeDistribution make_from_lists(DistKind kind, TypeKind result, std::span<const std::uint64_t> samples,
                                 std::span<const double> weights);

/// `head` has the kind, the result and the operand. From a constant, this makes a constant.
MadeDistribution make_derived(Distribution head, TypeKind source_gives, std::string_view source);

struct Drawn {
  std::uint64_t word;
  Trouble trouble = Trouble::None;
};

/// The distribution must be complete, and in its block if anything follows it. A constant takes nothing from the
/// stream.
Drawn sample(const Distribution& distribution, Stream& stream);

} // namespace devs
