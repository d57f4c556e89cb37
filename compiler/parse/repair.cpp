#include "parse/repair.h"

#include "parse/codes.h"
#include "parse/lexer.h"
#include "parse/limits.h"

#include <fmt/core.h>

namespace devsc::parse {
namespace {

bool is_word(const Token& token) { return token.kind == TokenKind::Name || token.kind == TokenKind::Reserved; }

/// Tells the `?` of `int?` from that of `c ? a : b`.
bool can_follow_type(const Token& token) { return token.is_any({";", ",", "=", ")", ">", "{", "}", "?", "??"}); }

class BraceBalancer {
public:
  BraceBalancer(const Tokens& tokens, Reporter& reporter, std::ptrdiff_t unclosed)
      : tokens_(tokens), reporter_(reporter), unclosed_(unclosed) {}

  Tokens run() {
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      const Token& token = tokens_[at];
      while (!open_.empty() && lies_outside(at))
        supply_brace();
      if (token.is("}") && is_surplus(at)) {
        mend_surplus(token);
        continue;
      }
      if (out_.empty() || out_.back().is_any({";", "{", "}"}))
        statement_indent_ = token.indent;
      if (token.is("{"))
        open_.push_back({&token, std::min(statement_indent_, token.indent), &tokens_[at + 1]});
      else if (token.is("}"))
        open_.pop_back();
      out_.push_back(token);
    }
    return std::move(out_);
  }

private:
  struct OpenBrace {
    const Token* brace;
    std::uint32_t indent; ///< Of the statement that it belongs to.
    const Token* first_inside;
  };

  /// Whether the layout puts this token after the innermost open block.
  [[nodiscard]] bool lies_outside(std::size_t at) const {
    const Token& token = tokens_[at];
    if (token.kind == TokenKind::End)
      return true;
    if (unclosed_ <= 0 || tokens_[at - 1].line == token.line)
      return false;
    const OpenBrace& block = open_.back();
    // A file may have no indentation at all.
    const bool is_indented =
        block.indent > 0 || block.first_inside->line == block.brace->line || block.first_inside->indent > block.indent;
    return token.indent < block.indent || (token.indent == block.indent && !token.is("}") && is_indented);
  }

  /// Whether the layout says that the innermost block goes on after this `}`.
  [[nodiscard]] bool is_surplus(std::size_t at) const {
    if (open_.empty())
      return true;
    const OpenBrace& block = open_.back();
    const Token& token = tokens_[at];
    const Token& next = tokens_[at + 1];
    if (unclosed_ >= 0)
      return false;
    if (token.line == block.brace->line)
      return next.line != token.line && next.indent > token.indent && next.kind == TokenKind::Name;
    return token.indent > block.indent && (next.indent > block.indent || (next.is("}") && next.indent == block.indent));
  }

  void supply_brace() {
    const Token brace = supplied_brace(out_.back(), "}");
    source::Diagnostic& error =
        reporter_.error(codes::unclosed_bracket, open_.back().brace->span, "this `{` is never closed");
    error.with_secondary(brace.span, "its `}` probably belongs here").with_fix("add the `}`", brace.span, " }");
    out_.push_back(brace);
    open_.pop_back();
    --unclosed_;
  }

  /// Supplies the `{` if a line above looks like the head of this block, and else drops the `}`.
  void mend_surplus(const Token& token) {
    ++unclosed_;
    auto inside = out_.end();
    while (inside != out_.begin() && std::prev(inside)->indent > token.indent)
      --inside;
    if (inside != out_.begin() && inside != out_.end() && !std::prev(inside)->is_any({";", "{", "}"})) {
      const Token brace = supplied_brace(*std::prev(inside), "{");
      reporter_.error(codes::unmatched_bracket, brace.span, "missing `{`")
          .with_secondary(token.span, "this closes the block")
          .with_fix("add `{`", brace.span, " {");
      out_.insert(inside, brace);
      out_.push_back(token);
      return;
    }
    reporter_.error(codes::unmatched_bracket, token.span, "this `}` closes nothing")
        .with_help("remove it, or add the `{` that it belongs to");
    reporter_.mute_line(token.line);
  }

  const Tokens& tokens_;
  Reporter& reporter_;
  std::ptrdiff_t unclosed_; ///< Negative when there are too many `}`.
  std::vector<OpenBrace> open_;
  std::uint32_t statement_indent_ = 0;
  Tokens out_;
};

} // namespace

bool check_limits(const Tokens& tokens, Reporter& reporter) {
  if (tokens.size() > limits::tokens) {
    reporter
        .error(codes::source_too_large, tokens[limits::tokens].span,
               fmt::format("this file has more than {} words and symbols", limits::tokens))
        .with_help("split it with `import`, or pass large data as `--set name=@table.csv`");
    return false;
  }
  std::size_t brackets = 0;
  std::size_t questions = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (token.opens())
      ++brackets;
    else if (token.is("?") && !can_follow_type(tokens[at + 1]))
      ++questions;
    else if (token.closes() && brackets > 0)
      --brackets;
    else if (token.is(":") && questions > 0)
      --questions;
    if (brackets + questions > limits::nesting) {
      reporter.error(codes::too_deep, token.span, fmt::format("this is nested more than {} deep", limits::nesting))
          .with_help("move the inner part to a `let` or a function");
      return false;
    }
  }
  return true;
}

Tokens balance_braces(Tokens tokens, Reporter& reporter) {
  const std::ptrdiff_t unclosed =
      std::ranges::count(tokens, "{", &Token::text) - std::ranges::count(tokens, "}", &Token::text);
  if (unclosed == 0)
    return tokens;
  return BraceBalancer(tokens, reporter, unclosed).run();
}

Tokens drop_lone_keywords(const Tokens& tokens, Reporter& reporter) {
  Tokens out;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    const bool wants_name = token.is_any({"import", "const", "type", "enum", "struct", "fn", "atomic", "coupled",
                                          "component", "watch", "tally", "let", "var", "emit"});
    const bool starts_entry = out.empty() || out.back().is_any({";", "{", "}", "private", "export"});
    if (wants_name && starts_entry && is_word(tokens[at + 1]) && tokens[at + 1].line != token.line &&
        tokens[at + 1].indent <= token.indent)
      reporter.error(codes::unexpected_token, token.span, fmt::format("expected a name after `{}`", token.text));
    else
      out.push_back(token);
  }
  return out;
}

Tokens complete_members(const Tokens& tokens, Reporter& reporter) {
  Tokens out;
  for (const Token& token : tokens) {
    if (!out.empty() && out.back().is(".") && (!is_word(token) || token.line != out.back().line)) {
      reporter.error(codes::unexpected_token, out.back().span, "expected a name after `.`");
      reporter.mute_line(out.back().line);
      out.push_back(supplied_name(out.back()));
    }
    out.push_back(token);
  }
  return out;
}

} // namespace devsc::parse
