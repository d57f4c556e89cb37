#pragma once

#include "lsp/snapshot.h"

#include <array>

namespace devsc::lsp {

/// The protocol's type of semantic token for each NameKind, in that order.
inline constexpr std::array token_types{"namespace", "variable", "type",      "enumMember", "property",
                                        "function",  "class",    "parameter", "property",   "variable",
                                        "event",     "variable", "property"};
static_assert(token_types.size() == static_cast<std::size_t>(NameKind::Statistic) + 1);

inline constexpr std::array token_modifiers{"declaration", "readonly"};

/// Five numbers for each name of the main file: its line and column, each from the name before, and its length, type
/// and modifiers. Keywords and literals are left to the editor's own highlighting.
std::vector<std::uint32_t> semantic_tokens(const Snapshot& snapshot);

} // namespace devsc::lsp
