#include "parse/lexer.h"

#include "parse/characters.h"
#include "parse/codes.h"
#include "source/unicode.h"

#include <DevsLexer.h>
#include <bit>
#include <fmt/core.h>

namespace devsc::parse {
namespace {

using devs_grammar::DevsLexer;

/// Relies on the order of the rules in DevsLexer.g4.
TokenKind kind_of(std::size_t type) {
  if (type <= DevsLexer::Inf)
    return TokenKind::Reserved;
  if (type <= DevsLexer::Identifier)
    return TokenKind::Name;
  if (type == DevsLexer::Number)
    return TokenKind::Number;
  if (type == DevsLexer::String)
    return TokenKind::String;
  if (type < DevsLexer::LineComment)
    return TokenKind::Symbol;
  if (type <= DevsLexer::BlockComment)
    return TokenKind::Comment;
  return type == antlr4::Token::EOF ? TokenKind::End : TokenKind::Invalid;
}

std::uint32_t indent_of(std::string_view text) {
  constexpr std::uint32_t tab_width = 4;
  std::uint32_t indent = 0;
  for (const char blank : text.substr(0, text.find_first_not_of(" \t")))
    indent += blank == '\t' ? tab_width : 1;
  return indent;
}

/// Walks forward through a file, turning ANTLR's counts of code points into offsets and lines.
class Cursor {
public:
  Cursor(const source::SourceFile& file, std::uint32_t start)
      : file_(file), offset_(start), indent_(indent_of(file.line_text(1))) {}

  std::uint32_t advance_to(std::size_t index) {
    for (; index_ < index && offset_ < file_.text().size(); ++index_)
      offset_ += std::max(1, std::countl_one(static_cast<unsigned char>(file_.text()[offset_])));
    while (line_ < file_.line_count() && file_.line_start(line_ + 1) <= offset_)
      indent_ = indent_of(file_.line_text(++line_));
    return offset_;
  }
  [[nodiscard]] std::uint32_t line() const { return line_; }
  [[nodiscard]] std::uint32_t indent() const { return indent_; }

private:
  const source::SourceFile& file_;
  std::size_t index_ = 0;
  std::uint32_t offset_;
  std::uint32_t line_ = 1;
  std::uint32_t indent_;
};

Tokens scan(const source::SourceFile& file, source::FileId id) {
  std::uint32_t start = 0;
  while (file.text().substr(start).starts_with(source::byte_order_mark))
    start += source::byte_order_mark.size();
  antlr4::ANTLRInputStream input(std::string(file.text().substr(start)));
  DevsLexer lexer(&input);
  Cursor cursor(file, start);
  Tokens tokens;
  while (tokens.empty() || tokens.back().kind != TokenKind::End) {
    const auto scanned = lexer.nextToken();
    Token& token = tokens.emplace_back(Token{kind_of(scanned->getType()), scanned->getType(), {id}});
    token.span.begin = cursor.advance_to(scanned->getStartIndex());
    token.line = cursor.line();
    token.indent = cursor.indent();
    token.span.end = cursor.advance_to(scanned->getStopIndex() + 1);
    token.text = file.text().substr(token.span.begin, token.span.end - token.span.begin);
  }
  return tokens;
}

syntax::Comment read_comment(const Token& token, Reporter& reporter) {
  if (token.grammar_type == DevsLexer::LineComment) {
    const bool documents = token.text.starts_with("///") && !token.text.starts_with("////");
    return {token.span, documents ? syntax::CommentKind::Documentation : syntax::CommentKind::Line};
  }
  if (!token.text.substr(2).ends_with("*/")) {
    reporter
        .error(codes::unclosed_comment, {token.span.file, token.span.begin, token.span.begin + 2},
               "this comment is never closed")
        .with_help("end it with `*/`");
    reporter.mute_all();
  }
  return {token.span, syntax::CommentKind::Block};
}

/// Reports an invalid token, and returns whether the parser should see it. What else is wrong with its line is
/// likely to be the same fault.
bool report_invalid(const Token& token, Reporter& reporter) {
  bool is_space = false;
  if (token.grammar_type == DevsLexer::UnclosedString) {
    reporter.error(codes::unclosed_string, token.span, "this string is not closed on its line")
        .with_help(R"(end it with `"`; a line break inside a string is written `\n`)");
  } else if (token.grammar_type == DevsLexer::MisquotedString) {
    reporter
        .error(codes::wrong_quotes, token.span,
               fmt::format("this string has {} quotes", token.text.starts_with('\'') ? "single" : "curly"))
        .with_help("a string stands between straight double quotes: `\"`");
  } else {
    is_space = report_character(token, reporter);
  }
  reporter.mute_line(token.line);
  return !is_space;
}

Token supplied(const Token& previous, TokenKind kind, std::size_t type, std::string_view text) {
  return {kind, type, previous.after(), text, previous.line, previous.indent};
}

} // namespace

Tokens tokenize(const source::SourceSet& sources, source::FileId file) {
  Reporter ignored(sources.file(file));
  if (!check_readable(sources.file(file), file, ignored))
    return {Token{.kind = TokenKind::End, .span = {file}}};
  return scan(sources.file(file), file);
}

Lexed lex(const source::SourceFile& file, source::FileId id, Reporter& reporter) {
  Lexed lexed;
  for (const Token& token : scan(file, id)) {
    Token* previous = lexed.tokens.empty() ? nullptr : &lexed.tokens.back();
    if (token.kind == TokenKind::Comment) {
      lexed.comments.push_back(read_comment(token, reporter));
    } else if (token.is(".") && previous != nullptr && previous->kind == TokenKind::Number &&
               previous->touches(token)) {
      // `5.` becomes one bad number.
      previous->span.end = token.span.end;
      previous->text = file.text().substr(previous->span.begin, previous->text.size() + 1);
    } else if (token.kind != TokenKind::Invalid || report_invalid(token, reporter)) {
      lexed.tokens.push_back(token);
    }
  }
  return lexed;
}

Token supplied_name(const Token& previous) { return supplied(previous, TokenKind::Name, DevsLexer::Identifier, ""); }

Token supplied_brace(const Token& previous, std::string_view brace) {
  return supplied(previous, TokenKind::Symbol, brace == "{" ? DevsLexer::LeftBrace : DevsLexer::RightBrace, brace);
}

} // namespace devsc::parse
