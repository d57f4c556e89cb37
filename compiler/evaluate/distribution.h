#pragma once

// A distribution's items are its kind and then its parameters. `sample` is the type that it gives.

#include "evaluate/value.h"
#include "ir/type.h"
#include "random/stream.h"

namespace devsc::evaluate {

/// The type of item `index`; for the weights of `discrete`, of their elements.
ir::TypeId distribution_parameter_type(ir::TypeId sample, const Value::Items& distribution, std::size_t index);

/// Why the parameters are bad; null if they are good.
const char* distribution_problem(ir::TypeId sample, const Value::Items& distribution);

/// A draw by the simulator's own sampler.
Value draw_from(ir::TypeId sample, const Value::Items& distribution, devs::Stream& stream);

} // namespace devsc::evaluate
