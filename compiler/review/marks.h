#pragma once

#include "source/source_set.h"

#include <set>
#include <string_view>
#include <utility>

namespace devsc::review {

/// Lines, each with a code that a comment gives it.
using Marks = std::set<std::pair<std::uint32_t, std::string_view>>;

/// The codes of the comments such as `// allow: a, b and any reason`, where the keyword is `allow:`. A comment speaks
/// of the code before it on its line, or else of the line on which the next code begins.
Marks marks_of(const source::SourceSet& sources, source::FileId file, std::string_view keyword);

} // namespace devsc::review
