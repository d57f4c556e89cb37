#pragma once

#include "ir/program.h"

namespace devsc::verify {

/// The program in which each model with processes, once it has settled, keeps no trace of how it came to its state.
ir::Program with_tidy_schedulers(ir::Program program);

/// A function of stdlib/detail/scheduler.devs, in a model with processes.
ir::FunctionId scheduler_function(const ir::Program& program, ir::ModelId model, std::string_view name);

} // namespace devsc::verify
