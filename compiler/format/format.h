#pragma once

#include "source/diagnostic.h"
#include "source/source_set.h"

#include <optional>
#include <string>

namespace devsc::format {

/// How sections are named: `δint` or `internal`.
enum class Spelling : std::uint8_t { AsWritten, Math, Plain };

/// The file's text, laid out. Nothing if it has syntax errors, which are reported.
///
/// Only white space and the spelling of sections change. The author's line breaks stay unless a line is too long or a
/// brace is misplaced, and so do the file's kind of line end and its byte-order mark.
std::optional<std::string> format_file(const source::SourceSet& sources, source::FileId file,
                                       source::Diagnostics& diagnostics, Spelling spelling = Spelling::AsWritten);

} // namespace devsc::format
