#pragma once

// A `dist` value is a Block whose bytes are a Distribution; null is the constant 0. For `discrete` the weights follow,
// and then their running sums, all doubles.

#include "devs/distribution_kind.h"
#include "devs/type_info.h"
#include "random/stream.h"

#include <cstdint>
#include <span>
#include <string>

namespace devs {

/// Has no padding, so that distributions compare as bytes.
struct Distribution {
  DistKind kind = DistKind::Constant;
  TypeKind result = TypeKind::Int;
  std::uint8_t zeros[6] = {};
  /// The parameters in the order of DistKind: an int64 for an int, time or bool, the bits of a double for a real, 0 if
  /// unused. For `discrete`, `a` is the number of weights.
  std::uint64_t a = 0, b = 0, c = 0;
};

/// Why the parameters are bad, in plain words; null if they are good. `discrete` has `weights_problem` instead.
const char* parameter_problem(const Distribution& distribution);
const char* weights_problem(std::span<const double> weights);

/// The bytes of `discrete(weights)`, for good weights.
std::string discrete_bytes(std::span<const double> weights);
/// The weights of a `discrete` that is in its block.
std::span<const double> discrete_weights(const Distribution& distribution);

struct Drawn {
  std::uint64_t word; ///< held like a parameter
  bool past_last_tick;
};

/// The parameters must be good, and a `discrete` in its block. A constant takes nothing from the stream.
Drawn sample(const Distribution& distribution, Stream& stream);

} // namespace devs
