#pragma once

#include "experiment/run.h"

#include <span>

namespace devs {

/// As `run_simulator`, for one rank of an MPI job. Rank 0 does what the command line asks, and hands the runs of an
/// experiment to the others as they become free.
int run_rank(const ProgramInfo& program, std::span<const char* const> arguments, Host host);

} // namespace devs
