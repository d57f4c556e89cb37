#pragma once

#include "parse/token.h"
#include "source/diagnostic.h"
#include "source/source_set.h"
#include "syntax/ast.h"

namespace devsc::parse {

/// Reads one file, whatever its bytes. Syntax errors are reported, and the tree holds all that could be understood.
syntax::File parse_file(const source::SourceSet& sources, source::FileId file, source::Diagnostics& diagnostics);

/// As `tokenize`, with each token's role. Nothing if the file has syntax errors, which are reported.
std::optional<Tokens> parse_tokens(const source::SourceSet& sources, source::FileId file,
                                   source::Diagnostics& diagnostics);

} // namespace devsc::parse
