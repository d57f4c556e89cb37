#pragma once

#include "check/context.h"

namespace devsc::check {

/// Gives each model with processes an instance of stdlib/detail/scheduler.devs, whose bodies are still to be checked.
/// The program must have no error.
void add_schedulers(Context& context);

} // namespace devsc::check
