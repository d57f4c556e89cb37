#pragma once

#include "lsp/workspace.h"

namespace devsc::lsp {

/// The document's diagnostics. An error in an imported file is also shown in the document, where that uses the file.
std::vector<source::Diagnostic> problems_of(const Document& document);

} // namespace devsc::lsp
