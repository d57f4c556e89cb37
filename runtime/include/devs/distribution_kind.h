#pragma once

#include <cstdint>

namespace devs {

/// The number of a row in the table of random/distribution_table.cpp. Only those with code of their own have a name.
enum class DistKind : std::uint8_t { Constant = 0, Exponential = 1, UniformInt = 9, Bernoulli = 10, Empirical = 17 };

} // namespace devs
