#pragma once

#include "prove/prove.h"
#include "source/diagnostic.h"
#include "source/source_set.h"

#include <string>
#include <vector>

namespace devsc::prove {

/// Warns of each witnessed obligation. If `strict`, those and the open ones are errors.
void report(const ir::Program& program, const std::vector<Finding>& findings, bool strict,
            source::Diagnostics& diagnostics);

/// Every obligation with its place and verdict, one a line, and then the totals.
std::string explain(const ir::Program& program, const std::vector<Finding>& findings, const source::SourceSet& sources);

} // namespace devsc::prove
