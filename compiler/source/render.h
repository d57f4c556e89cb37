#pragma once

#include "source/diagnostic.h"
#include "source/source_set.h"

#include <string>

namespace devsc::source {

struct RenderOptions {
  bool colour = false;
};

/// `file:line:column: error: message`, then the underlined source, notes and help. Ends with a line end.
std::string render(const Diagnostic& diagnostic, const SourceSet& sources, RenderOptions options = {});

/// All of them in order, with a blank line between two.
std::string render(const Diagnostics& diagnostics, const SourceSet& sources, RenderOptions options = {});

} // namespace devsc::source
