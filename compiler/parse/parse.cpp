#include "parse/parse.h"

#include "parse/builder.h"
#include "parse/characters.h"
#include "parse/codes.h"
#include "parse/lexer.h"
#include "parse/limits.h"
#include "parse/process_words.h"
#include "parse/repair.h"
#include "parse/roles.h"

namespace devsc::parse {
namespace {

struct TooDeep : std::exception {
  explicit TooDeep(std::size_t token) : token(token) {}
  std::size_t token;
};

/// Gives up before its recursion can exhaust the stack.
class BoundedParser final : public devs_grammar::DevsParser {
public:
  using DevsParser::DevsParser;

  void enterRule(antlr4::ParserRuleContext* context, std::size_t state, std::size_t rule) override {
    while (!entered_.empty() && entered_.back() != context->parent)
      entered_.pop_back();
    entered_.push_back(context);
    if (entered_.size() > limits::rule_depth)
      throw TooDeep(getCurrentToken()->getTokenIndex());
    DevsParser::enterRule(context, state, rule);
  }

private:
  std::vector<const antlr4::ParserRuleContext*> entered_;
};

/// ANTLR sees only the types. A token's index leads back to its text and place.
std::vector<std::unique_ptr<antlr4::Token>> to_antlr(const Tokens& tokens) {
  std::vector<std::unique_ptr<antlr4::Token>> result;
  result.reserve(tokens.size());
  for (const std::size_t type : types_in_context(tokens))
    result.push_back(std::make_unique<antlr4::CommonToken>(type));
  return result;
}

/// Fills `roles`, unless it is null.
syntax::File run_parser(const source::SourceFile& file, const Tokens& tokens,
                        const std::vector<syntax::Comment>& comments, Reporter& reporter,
                        std::vector<TokenRole>* roles) {
  antlr4::ListTokenSource list(to_antlr(tokens));
  antlr4::CommonTokenStream stream(&list);
  stream.fill();
  BoundedParser parser(&stream);
  const auto recovery = std::make_shared<Recovery>(tokens, reporter);
  parser.removeErrorListeners();
  parser.setErrorHandler(recovery);
  // No choice in the grammar depends on the calling rule, so SLL prediction is exact.
  parser.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(antlr4::atn::PredictionMode::SLL);
  try {
    auto& root = *parser.file();
    if (roles != nullptr)
      *roles = token_roles(root, tokens);
    return Builder(file, tokens, comments, *recovery, reporter).file(root);
  } catch (const TooDeep& refusal) {
    reporter.error(codes::too_deep, tokens[refusal.token].span, "this is nested too deeply")
        .with_help("give the inner part a name with `let` or `type`");
    return {.id = tokens.back().span.file, .damaged = true};
  }
}

syntax::File parse_text(const source::SourceFile& file, source::FileId id, Reporter& reporter,
                        std::vector<TokenRole>* roles) {
  if (!check_readable(file, id, reporter))
    return {.id = id, .damaged = true};
  Lexed lexed = lex(file, id, reporter);
  if (!check_limits(lexed.tokens, reporter))
    return {.id = id, .damaged = true};
  const Tokens tokens = balance_braces(std::move(lexed.tokens), reporter);
  Reporter second_try = reporter;
  syntax::File tree = run_parser(file, tokens, lexed.comments, reporter, roles);
  if (!reporter.has_damage())
    return tree;
  // A line may end with `.` or `struct` in a correct file, so only in a broken one is that taken for half-typed.
  const Tokens kept = drop_lone_keywords(tokens, second_try);
  const Tokens completed = complete_members(kept, second_try);
  if (kept.size() == tokens.size() && completed.size() == tokens.size())
    return tree;
  reporter = std::move(second_try);
  return run_parser(file, completed, lexed.comments, reporter, nullptr);
}

} // namespace

syntax::File parse_file(const source::SourceSet& sources, source::FileId file, source::Diagnostics& diagnostics) {
  Reporter reporter(sources.file(file));
  syntax::File tree = parse_text(sources.file(file), file, reporter, nullptr);
  reporter.publish(diagnostics);
  return tree;
}

std::optional<Tokens> parse_tokens(const source::SourceSet& sources, source::FileId file,
                                   source::Diagnostics& diagnostics) {
  Reporter reporter(sources.file(file));
  std::vector<TokenRole> roles;
  parse_text(sources.file(file), file, reporter, &roles);
  reporter.publish(diagnostics);
  if (reporter.has_damage())
    return std::nullopt;
  Tokens tokens = tokenize(sources, file);
  auto role = roles.begin();
  for (Token& token : tokens)
    if (token.kind != TokenKind::Comment)
      token.role = *role++;
  return tokens;
}

} // namespace devsc::parse
