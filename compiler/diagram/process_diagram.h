#pragma once

#include "ir/program.h"
#include "source/source_set.h"

#include <string>

namespace devsc::diagram {

/// A model with processes as the flow of each, in DOT.
std::string process_diagram(const ir::Program& program, const source::SourceSet& sources, const ir::Model& model);

} // namespace devsc::diagram
