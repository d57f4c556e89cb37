#pragma once

// Derived distributions: the language's arithmetic, on a draw of the source and a plain operand.

#include "random/distribution.h"

namespace devs {

const char* operand_problem(const Distribution& derived);

Drawn draw_sum(const Distribution& derived, Stream& stream);
Drawn draw_difference(const Distribution& derived, Stream& stream);
Drawn draw_product(const Distribution& derived, Stream& stream);
Drawn draw_minimum(const Distribution& derived, Stream& stream);
Drawn draw_maximum(const Distribution& derived, Stream& stream);

} // namespace devs
