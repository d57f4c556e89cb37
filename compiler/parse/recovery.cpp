#include "parse/recovery.h"

#include <fmt/core.h>

namespace devsc::parse {
namespace {

using Rules = devs_grammar::DevsParser;

enum class Role : std::uint8_t {
  Inner, ///< An error here is passed to the enclosing rule.
  List,  ///< `{ entry* }`
  Entry,
  Head, ///< What stands before a `{`.
};

struct RuleTraits {
  Role role = Role::Inner;
  Construct construct = Construct::Other;
  std::string_view choice = "an expression"; ///< What is expected where the rule has several ways to go on.
  std::string_view closer;                   ///< Of a comma list.
};

RuleTraits traits_of(std::size_t rule) {
  using enum Construct;
  switch (rule) {
    // clang-format off
  case Rules::RuleFile: return {Role::List, File, "a declaration such as `atomic`, `coupled`, `struct` or `fn`"};
  case Rules::RuleSections: return {Role::List, Sections, "a section"};
  case Rules::RuleItems: return {Role::List, Items, "a component, a coupling or ports"};
  case Rules::RuleBlock: return {Role::List, Block, "a statement"};
  case Rules::RuleFields: return {Role::List, Members, "a field"};
  case Rules::RulePorts: return {Role::List, Members, "a port"};
  case Rules::RuleStatementArms: return {Role::List, Other, "an arm such as `idle => { … }`"};
  case Rules::RuleDeclaration: return {Role::Entry, File, "a declaration such as `const`, `struct` or `fn`"};
  case Rules::RuleSection: case Rules::RuleStatement: case Rules::RuleStatementArm:
    return {Role::Entry};
  case Rules::RuleItem: return {Role::Entry, Other, "a name"};
  case Rules::RuleField: case Rules::RulePort: return {Role::Entry, Members};
  case Rules::RuleCondition: return {Role::Head, Binding};
  case Rules::RuleLoopHead: case Rules::RuleHandlerHead: case Rules::RuleModelHead: case Rules::RuleSignature:
  case Rules::RuleArmHead:
    return {Role::Head};
  case Rules::RuleName: case Rules::RuleTypeParameter: case Rules::RuleTarget: return {Role::Inner, Other, "a name"};
  case Rules::RuleImportDeclaration: return {Role::Inner, Import, "a library's name or a path in quotes"};
  case Rules::RuleModel: return {Role::Inner, Other, "`atomic` or `coupled`"};
  case Rules::RuleType: return {Role::Inner, Other, "a type"};
  case Rules::RuleRangeType: return {Role::Inner, Other, "`..` or `..<`"};
  case Rules::RuleTimeAdvance: case Rules::RuleConfluentSection: return {Role::Inner, Other, "`=` or `{`"};
  case Rules::RuleSeizeStatement: return {Role::Inner, Other, "`;`"};
  case Rules::RuleTransition: return {Role::Inner, Other, "`δint` or `δext`"};
  case Rules::RuleIfStatement: case Rules::RuleIfItem: return {Role::Inner, Other, "`{` or `if`"};
  case Rules::RulePattern: case Rules::RuleLiteral: return {Role::Inner, Other, "a variant, a literal or `_`"};
  case Rules::RuleCoupling: return {Role::Inner, Items, "a port", "`;`"};
  case Rules::RuleSelection: return {Role::Inner, Other, "a component", "`;`"};
  case Rules::RuleActionStatement: return {Role::Inner, Action};
  case Rules::RuleTypedName: return {Role::Inner, Members};
  case Rules::RulePrimary: return {Role::Inner, Operand};
  case Rules::RuleArguments: case Rules::RuleArgument: return {Role::Inner, Arguments, "an argument", "`)`"};
  case Rules::RuleCollection: case Rules::RuleIndices: return {Role::Inner, CommaList, "an expression", "`]`"};
  case Rules::RuleMatchExpression: return {Role::Inner, CommaList, "an arm such as `idle => 1`", "`}`"};
  case Rules::RuleTypeArguments: return {Role::Inner, CommaList, "a type", "`>`"};
  case Rules::RuleParameters: return {Role::Inner, CommaList, "a parameter", "`)`"};
  case Rules::RuleTypeParameters: return {Role::Inner, CommaList, "a name", "`>`"};
  case Rules::RuleVariants: return {Role::Inner, CommaList, "a name", "`}`"};
  case Rules::RulePatternFields: return {Role::Inner, PatternFields, "a name", "`)`"};
  case Rules::RuleBinders: return {Role::Inner, CommaList, "a name", "`]`"};
  default: return {};
    // clang-format on
  }
}

RuleTraits current_traits(antlr4::Parser& parser) {
  antlr4::ParserRuleContext& context = *parser.getContext();
  const std::size_t rule = context.getRuleIndex();
  // No body follows the loop head of a comprehension, of an `any` or of a coupling.
  if (rule == Rules::RuleLoopHead && (dynamic_cast<const Rules::GeneratorContext*>(context.parent) != nullptr ||
                                      dynamic_cast<const Rules::CouplingContext*>(context.parent) != nullptr ||
                                      dynamic_cast<const Rules::NeedIndexContext*>(context.parent) != nullptr))
    return {};
  // No comma can follow its `for`.
  if (rule == Rules::RuleCollection && context.getRuleContext<Rules::GeneratorContext>(0) != nullptr)
    return {};
  return traits_of(rule);
}

std::size_t current_index(antlr4::Parser& parser) { return parser.getCurrentToken()->getTokenIndex(); }

const antlr4::misc::IntervalSet& next_types(antlr4::Parser& parser) {
  const antlr4::atn::ATN& network = parser.getATN();
  return network.nextTokens(network.states[parser.getState()]);
}

std::string describe_expected(antlr4::Parser& parser) {
  const antlr4::misc::IntervalSet& types = next_types(parser);
  if (types.size() != 1)
    return std::string(current_traits(parser).choice);
  const std::string literal(parser.getVocabulary().getLiteralName(static_cast<std::size_t>(types.getMinElement())));
  return literal.empty() ? "a string" : fmt::format("`{}`", literal.substr(1, literal.size() - 2));
}

/// The first token of the list entry that the parser is in.
std::size_t entry_start(antlr4::Parser& parser) {
  auto* context = parser.getContext();
  while (traits_of(context->getRuleIndex()).role != Role::Entry)
    context = dynamic_cast<antlr4::ParserRuleContext*>(context->parent);
  return context->start->getTokenIndex();
}

int brace_step(const Token& token) { return static_cast<int>(token.is("{")) - static_cast<int>(token.is("}")); }

} // namespace

void Recovery::report(antlr4::Parser& parser, std::size_t at, std::string expected) {
  if (at < quiet_before_)
    return;
  quiet_before_ = at + 1;
  Construct construct = current_traits(parser).construct;
  const auto* action = dynamic_cast<Rules::ActionStatementContext*>(parser.getContext());
  if (action != nullptr && action->assignment != nullptr)
    construct = Construct::Other;
  if (dynamic_cast<Rules::PatternFieldsContext*>(parser.getContext()->parent) != nullptr)
    construct = Construct::PatternFields;
  // The `true` of `vote(true)` is meant as a value, and not as a name.
  const bool accepts_name =
      construct != Construct::PatternFields && (next_types(parser).contains(std::size_t{Rules::Identifier}) ||
                                                construct == Construct::CommaList || construct == Construct::Arguments);
  explainer_.report({at, std::move(expected), construct, accepts_name});
}

antlr4::Token* Recovery::recoverInline(antlr4::Parser* parser) {
  const std::size_t at = current_index(*parser);
  const Token& found = tokens_[at];
  const std::string expected = describe_expected(*parser);
  report(*parser, at, expected);
  if (expected == "`;`" && found.is(",") && current_traits(*parser).construct == Construct::Members)
    return parser->consume();
  if (expected == "`;`" && (found.is("}") || leaves_entry(at, entry_start(*parser))))
    return parser->getTokenStream()->LT(-1);
  failures_.insert(at);
  if (const auto body = expected == "`{`" ? find_body(at, at) : std::nullopt) {
    parser->getTokenStream()->seek(*body);
    return parser->consume();
  }
  throw antlr4::InputMismatchException(parser);
}

void Recovery::reportError(antlr4::Parser* parser, const antlr4::RecognitionException& error) {
  const std::size_t at = error.getOffendingToken()->getTokenIndex();
  failures_.insert(at);
  const RuleTraits traits = current_traits(*parser);
  const bool after_element = !traits.closer.empty() && !tokens_[at - 1].is(",") && !tokens_[at - 1].opens();
  report(*parser, at, std::string(after_element ? traits.closer : traits.choice));
}

void Recovery::recover(antlr4::Parser* parser, std::exception_ptr error) {
  const Role role = current_traits(*parser).role;
  const std::size_t start = parser->getContext()->start->getTokenIndex();
  if (role == Role::Entry) {
    skip_entry(*parser, start);
  } else if (const auto body = role == Role::Head ? find_body(start, current_index(*parser)) : std::nullopt) {
    parser->getTokenStream()->seek(*body);
  } else if (parser->getContext()->parent != nullptr) {
    std::rethrow_exception(error);
  }
}

void Recovery::sync(antlr4::Parser* parser) {
  const RuleTraits traits = current_traits(*parser);
  const std::size_t first = current_index(*parser);
  while (traits.role == Role::List && !next_types(*parser).contains(parser->getCurrentToken()->getType())) {
    const std::size_t at = current_index(*parser);
    if (tokens_[at].kind == TokenKind::End)
      return;
    // A run of lines that are indented too far for this list is the body of something whose head is missing.
    const std::uint32_t usual_indent =
        traits.construct == Construct::File ? 0 : tokens_[parser->getContext()->start->getTokenIndex() + 1].indent;
    if (at == first || tokens_[at].indent <= usual_indent)
      report(*parser, at, std::string(traits.choice));
    skip_entry(*parser, at);
  }
}

/// Whether the layout shows that this token starts something new.
bool Recovery::leaves_entry(std::size_t at, std::size_t start) const {
  const Token& token = tokens_[at];
  return token.kind == TokenKind::End ||
         (at > start && token.line != tokens_[at - 1].line && token.indent <= tokens_[start].indent &&
          token.kind != TokenKind::Symbol && !token.is("else"));
}

/// The `{` that ends the head which starts at `start`, if it has one.
std::optional<std::size_t> Recovery::find_body(std::size_t start, std::size_t from) const {
  int depth = 0;
  for (std::size_t at = start; tokens_[at].kind != TokenKind::End && depth >= 0; ++at) {
    const Token& token = tokens_[at];
    if (at >= from && depth == 0) {
      if (token.is("{") && !tokens_[at - 1].is(":"))
        return at;
      if (token.is(";") || leaves_entry(at, start - 1))
        break;
    }
    depth += brace_step(token);
  }
  return std::nullopt;
}

/// The token after the entry that starts at `start` and failed at `from`.
std::size_t Recovery::find_entry_end(std::size_t start, std::size_t from) const {
  int depth = 0;
  std::size_t at = start;
  for (; tokens_[at].kind != TokenKind::End; ++at) {
    const Token& token = tokens_[at];
    if (at >= from && at > start && depth <= 0) {
      const bool after_block = tokens_[at - 1].is("}") && token.kind != TokenKind::Symbol && !token.is("else");
      if (token.is("}") || after_block || tokens_[at - 1].is(";") || leaves_entry(at, start))
        break;
    }
    depth += brace_step(token);
  }
  return at;
}

void Recovery::skip_entry(antlr4::Parser& parser, std::size_t start) {
  const std::size_t end = find_entry_end(start, std::max(current_index(parser), quiet_before_ - 1));
  parser.getTokenStream()->seek(end);
}

} // namespace devsc::parse
