#pragma once

#include "explore/network.h"

namespace devsc::lint {

/// Whether an atomic component is a pool, to which each job that it lets through must be given back on the input
/// `release`. This is found by running it alone. Either it lets only so many jobs through, and one more for each
/// release, or it fails on a release that no job accounts for.
bool is_pool(const ir::Program& program, const explore::Instance& instance, std::uint32_t release);

} // namespace devsc::lint
