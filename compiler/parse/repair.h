#pragma once

#include "parse/reporter.h"
#include "parse/token.h"

/// Passes over the tokens before the parser sees them.
namespace devsc::parse {

/// Whether the number of tokens and their nesting are within the limits. If not, says so.
bool check_limits(const Tokens& tokens, Reporter& reporter);

/// If the braces do not pair up, finds the culprits by indentation, reports them, and supplies or drops braces.
Tokens balance_braces(Tokens tokens, Reporter& reporter);

/// Supplies and reports the name that a half-typed `cpu.` lacks, taking no name from the next line for it.
Tokens complete_members(const Tokens& tokens, Reporter& reporter);

/// Reports and drops a keyword such as `struct` that is alone on its line, so that the next line's word is not its
/// name.
Tokens drop_lone_keywords(const Tokens& tokens, Reporter& reporter);

} // namespace devsc::parse
