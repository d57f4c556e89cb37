#pragma once

#include "prove/prove.h"
#include "source/diagnostic.h"
#include "source/source_set.h"

#include <string>
#include <vector>

namespace devsc::prove {

/// Warns of each obligation that fails in use. If `strict`, each that is not proved is an error.
void report(const ir::Program& program, const std::vector<Finding>& findings, bool strict,
            source::Diagnostics& diagnostics);

/// Every obligation with its place and verdict, one a line, and then the totals.
std::string explain(const ir::Program& program, const std::vector<Finding>& findings, const source::SourceSet& sources);

} // namespace devsc::prove
