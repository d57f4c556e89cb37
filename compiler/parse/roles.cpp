#include "parse/roles.h"

#include <DevsParser.h>

namespace devsc::parse {
namespace {

using devs_grammar::DevsParser;

TokenRole role_in(const antlr4::ParserRuleContext& rule, const Token& token) {
  using enum TokenRole;
  const bool is_brace = token.is_any({"{", "}"});
  switch (rule.getRuleIndex()) {
  case DevsParser::RuleName:
  case DevsParser::RuleMatchExpression:
    return Plain;
  case DevsParser::RuleUnary:
  case DevsParser::RulePattern:
    return token.is(".") ? Plain : Prefix;
  case DevsParser::RuleExpression:
  case DevsParser::RuleImplication:
  case DevsParser::RuleDisjunction:
  case DevsParser::RuleConjunction:
  case DevsParser::RuleComparator:
  case DevsParser::RuleFallbacks:
  case DevsParser::RuleGenerator:
  case DevsParser::RuleSum:
  case DevsParser::RuleProduct:
    return Infix;
  case DevsParser::RuleArmHead:
    return Arm;
  case DevsParser::RuleType:
    return Postfix;
  case DevsParser::RuleTypeArguments:
  case DevsParser::RuleTypeParameters:
    return token.is(",") ? Plain : TypeBracket;
  case DevsParser::RuleVariants:
    if (is_brace && dynamic_cast<DevsParser::TypeContext*>(rule.parent) != nullptr)
      return TypeBracket;
    break;
  case DevsParser::RuleCoupling:
  case DevsParser::RuleSelection:
  case DevsParser::RuleConfluentSection:
  case DevsParser::RuleLoopHead:
  case DevsParser::RuleNeeds:
  case DevsParser::RuleTolerance:
    if (token.is_any({",", "for"}))
      return Infix;
    break;
  default:
    break;
  }
  if (is_brace)
    return BlockBrace;
  return token.kind == TokenKind::Name ? Keyword : Plain;
}

} // namespace

std::vector<TokenRole> token_roles(const antlr4::ParserRuleContext& root, const Tokens& tokens) {
  std::vector<TokenRole> roles(tokens.size());
  std::vector<const antlr4::ParserRuleContext*> pending{&root};
  while (!pending.empty()) {
    const antlr4::ParserRuleContext& rule = *pending.back();
    pending.pop_back();
    for (antlr4::tree::ParseTree* child : rule.children) {
      if (const auto* inner = dynamic_cast<antlr4::ParserRuleContext*>(child)) {
        pending.push_back(inner);
      } else {
        const auto at = static_cast<std::size_t>(child->getSourceInterval().a);
        roles[at] = role_in(rule, tokens[at]);
      }
    }
  }
  return roles;
}

} // namespace devsc::parse
