#pragma once

#include "experiment/plan.h"
#include "main/options.h"

namespace devs {

/// Gives a plan that is otherwise complete what the options say of its figures. Throws BadInput.
void choose_figures(Plan& plan, const Options& options);

} // namespace devs
