#pragma once

#include "format/format.h"
#include "parse/token.h"

namespace devsc::format {

/// A token or comment, and the white space before it.
struct Piece : parse::Token {
  std::size_t line_breaks = 0; ///< 1 starts a line; 2 leaves a blank one first.
  bool spaced = false;         ///< A space precedes it, unless it starts a line.
  bool pinned = false;         ///< Its line ends with a test directive, which must go on naming the same code.
  std::size_t column = 0;      ///< Where a comment that was set apart from the code before it began.
  std::size_t partner = 0;     ///< Of a bracket: the index of the other one.

  [[nodiscard]] bool is_comment() const { return kind == parse::TokenKind::Comment; }
  [[nodiscard]] bool opens_group() const { return opens() || (role == parse::TokenRole::TypeBracket && is("<")); }
  [[nodiscard]] bool closes_group() const { return closes() || (role == parse::TokenRole::TypeBracket && is(">")); }
  [[nodiscard]] bool continues_statement() const { return is("else") || role == parse::TokenRole::Arm; }
  [[nodiscard]] bool ends_statement() const { return is(";") || (is("}") && role == parse::TokenRole::BlockBrace); }
};

using Pieces = std::vector<Piece>;

/// The pieces of a file that parses, with its line breaks as written and its spaces as they should be.
Pieces make_pieces(const source::SourceFile& file, const parse::Tokens& tokens, Spelling spelling);

} // namespace devsc::format
