#pragma once

#include "parse/reporter.h"
#include "parse/token.h"

namespace devsc::parse {

/// Whether the file is UTF-8 text of a size that can be parsed. If not, says why.
bool check_readable(const source::SourceFile& file, source::FileId id, Reporter& reporter);

/// Reports a character that the language has no use for. Returns whether it only takes the place of a space.
bool report_character(const Token& token, Reporter& reporter);

} // namespace devsc::parse
