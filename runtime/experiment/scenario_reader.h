#pragma once

#include "experiment/plan.h"

#include <string>

namespace devs {

/// Puts a sweep with a choice for each row of the file before the plan's others. Throws BadInput.
void add_scenarios(Plan& plan, const std::string& path, const Interrupt& interrupt);

} // namespace devs
