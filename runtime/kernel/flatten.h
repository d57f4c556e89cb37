#pragma once

#include "kernel/builder.h"

namespace devs {

/// Follows the edges from every port that sends, depth first, and leaves the start of its routes where its node was:
/// in the records of atomic components, in `input_routes` and in the nodes that computed couplings resume from.
void flatten(Network& network, PagedArray<Edge>& edges, bool with_details);

} // namespace devs
