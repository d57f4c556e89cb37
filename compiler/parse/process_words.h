#pragma once

#include "parse/token.h"

namespace devsc::parse {

/// The type that the parser should see for each token: a word such as `wait`, `new` or `after` is an identifier
/// wherever it is not a keyword. That depends on what encloses it, which the grammar could tell only by looking far
/// ahead.
///
/// Outside a process such a word is a keyword only where a name would be an error, so that the builder can say why.
std::vector<std::size_t> types_in_context(const Tokens& tokens);

} // namespace devsc::parse
