#pragma once

#include "ir/program.h"
#include "source/source_set.h"

#include <string>

namespace devsc::diagram {

/// An atomic model as a state diagram or, if it has processes, as their flows, in DOT.
std::string state_diagram(const ir::Program& program, const source::SourceSet& sources, const ir::Model& model);

/// A coupled model, with its default parameters, as nested boxes in DOT.
std::string network_diagram(const ir::Program& program, const source::SourceSet& sources, const ir::Model& model);

} // namespace devsc::diagram
