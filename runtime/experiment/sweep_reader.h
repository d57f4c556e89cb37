#pragma once

#include "experiment/plan.h"

#include <string_view>

namespace devs {

/// Adds the sweep of `--sweep NAME=VALUES` to the plan. Throws BadInput.
void add_sweep(Plan& plan, std::string_view assignment, const Interrupt& interrupt);

} // namespace devs
