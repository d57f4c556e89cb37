#pragma once

#include <cstdint>

namespace devs {

/// T is the type that the distribution gives: `real` or `time`, unless it is named.
enum class DistKind : std::uint8_t {
  Constant,    ///< (value: T), where T may also be `bool` or `int`
  Exponential, ///< (mean: T)
  Uniform,     ///< (lo: T, hi: T)
  Normal,      ///< (mean: T, sd: T)
  Triangular,  ///< (lo: T, mode: T, hi: T)
  Erlang,      ///< (k: int, mean: T)
  Gamma,       ///< (shape: real, scale: T)
  Weibull,     ///< (shape: real, scale: T)
  Lognormal,   ///< (mean: T, sd: T), of the values drawn and not of their logarithms
  UniformInt,  ///< (lo: int, hi: int), gives an int
  Bernoulli,   ///< (p: real), gives a bool
  Poisson,     ///< (mean: real), gives an int
  Discrete,    ///< (weights: list<real> or list<int>), gives an int
};

} // namespace devs
