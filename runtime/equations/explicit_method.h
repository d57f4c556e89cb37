#pragma once

#include "equations/method.h"

namespace devs {

/// The Runge-Kutta pair of Dormand and Prince, of orders 5 and 4, with a curve of order 4.
Trial try_explicit_step(Rates& rates, Time length, double* curve);

} // namespace devs
