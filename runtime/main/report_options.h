#pragma once

#include "experiment/plan.h"
#include "main/options.h"

namespace devs {

/// For `--report`, once the rest of the plan is loaded: describes the study, and asks for the differences and outlines
/// that the page shows, none of which changes a table. Throws BadInput.
void prepare_report(Plan& plan, const Options& options, std::string command);

} // namespace devs
