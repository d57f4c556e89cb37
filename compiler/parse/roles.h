#pragma once

#include "parse/token.h"

namespace antlr4 {
class ParserRuleContext;
} // namespace antlr4

namespace devsc::parse {

/// The role of each of the tokens from which the tree was parsed.
std::vector<TokenRole> token_roles(const antlr4::ParserRuleContext& root, const Tokens& tokens);

} // namespace devsc::parse
