#pragma once

#include "equations/method.h"
#include "equations/sparse_lu.h"

namespace devs {

/// Steinebach's Rosenbrock method Rodas5P, of orders 5 and 4, with a curve of order 4. `matrix` has the Jacobian of
/// now.
Trial try_stiff_step(Rates& rates, SparseLu& matrix, Time length, double* curve);

} // namespace devs
