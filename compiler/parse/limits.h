#pragma once

#include <cstddef>

/// Beyond these a file is refused, so that neither the parser nor a later pass runs out of stack or memory.
namespace devsc::parse::limits {

inline constexpr std::size_t source_bytes = std::size_t{2} << 20U;

/// Words and symbols in a file. Each takes up to a kilobyte while it is parsed.
inline constexpr std::size_t tokens = 500'000;

/// Brackets of any kind, and `?` … `:` pairs, inside one another.
inline constexpr std::size_t nesting = 256;

/// Grammar rules inside one another, which bounds what nests without brackets. A bracket takes at most 14.
inline constexpr std::size_t rule_depth = 14 * (nesting + 2);

/// Levels of an expression's tree: a sum of n terms has n. The elements of a list do not add up.
inline constexpr std::size_t expression_depth = 1000;

/// Syntax errors reported for one file.
inline constexpr std::size_t errors = 100;

} // namespace devsc::parse::limits
