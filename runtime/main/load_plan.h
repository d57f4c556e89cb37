#pragma once

#include "experiment/plan.h"
#include "main/options.h"

#include <memory>

namespace devs {

/// Reads the parameters, tables and segment that the options name, but not inputs that are streamed. Throws BadInput,
/// also if a file that the options write is one that they read. The options gain those of a snapshot that they resume.
std::unique_ptr<Plan> load_plan(const ProgramInfo& program, Options& options, const Interrupt& interrupt);

inline bool streams_inputs(const Options& options) { return options.input == "-" && !options.is_experiment(); }

} // namespace devs
