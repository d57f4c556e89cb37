#pragma once

#include "ir/program.h"

namespace devsc::lower {

/// Makes a model with processes an ordinary atomic model. Its expressions must have been lowered.
void lower_processes(ir::Program& program, ir::ModelId model);

} // namespace devsc::lower
