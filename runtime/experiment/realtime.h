#pragma once

#include "experiment/run.h"
#include "files/output_file.h"

namespace devs {

/// Advances a started run at `factor` seconds for each second of the wall clock, with the plan's inputs and with
/// `port,value` lines from standard input. `output`, if there is one, is flushed after every instant.
Run::Status advance_in_real_time(Run& run, const Plan& plan, Host host, double factor, OutputFile* output);

} // namespace devs
