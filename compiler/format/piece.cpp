#include "format/piece.h"

#include "source/unicode.h"

#include <array>

namespace devsc::format {
namespace {

using parse::TokenKind;
using parse::TokenRole;

struct SectionName {
  std::string_view math;
  std::string_view plain;
};

constexpr auto section_names = std::to_array<SectionName>({{"X", "inputs"},
                                                           {"Y", "outputs"},
                                                           {"S", "state"},
                                                           {"s0", "initial"},
                                                           {"δext", "external"},
                                                           {"δint", "internal"},
                                                           {"δcon", "confluent"},
                                                           {"λ", "output"}});

std::string_view written_text(const parse::Token& token, Spelling spelling) {
  if (token.kind == TokenKind::Comment && !token.text.starts_with("///"))
    return token.text.substr(0, token.text.find_last_not_of(" \t") + 1);
  if (token.role == TokenRole::Keyword && spelling != Spelling::AsWritten)
    for (const SectionName& name : section_names)
      if (token.is_any({name.math, name.plain}))
        return spelling == Spelling::Math ? name.math : name.plain;
  return token.text;
}

bool binds_to_next(const Piece& piece) {
  return piece.is_any({"(", "[", ".", "..", "..<"}) || piece.role == TokenRole::Prefix ||
         (piece.role == TokenRole::TypeBracket && piece.opens_group());
}

bool binds_to_previous(const Piece& piece) {
  return piece.is_any({",", ";", ")", "]", ".", "..", "..<"}) || (piece.is(":") && piece.role != TokenRole::Infix) ||
         piece.role == TokenRole::Postfix || (piece.role == TokenRole::TypeBracket && !piece.is("{"));
}

bool has_space_between(const Piece& left, const Piece& right) {
  // `1 .x` would read as a number and `? ?` as one symbol, and `lo..` may be the end of a type.
  if ((right.is_comment() && !(left.is_any({"(", "["}) && right.text.starts_with("/*"))) ||
      (left.kind == TokenKind::Number && right.is(".")) || (left.is("?") && right.role == TokenRole::Postfix) ||
      (left.is("..") && right.is_any({"=", "{"})))
    return true;
  if (binds_to_next(left) || binds_to_previous(right))
    return false;
  if (right.is_any({"(", "["}))
    return !left.closes_group() && (left.kind != TokenKind::Name || left.role != TokenRole::Plain);
  const bool is_greater_equal = right.is("=") && right.role == TokenRole::Infix;
  return !is_greater_equal && !(left.is("{") && right.is("}"));
}

bool is_directive(const Piece& piece) {
  if (!piece.is_comment())
    return false;
  const std::string_view text = piece.text.substr(std::min(piece.text.find_first_not_of("/ \t"), piece.text.size()));
  return text.starts_with("error:") || text.starts_with("warning:");
}

void pin_directive_lines(Pieces& pieces) {
  bool pinned = false;
  for (std::size_t at = pieces.size(); at-- > 0;) {
    pieces[at].pinned = pinned || is_directive(pieces[at]);
    pinned = pieces[at].pinned && pieces[at].line_breaks == 0;
  }
}

void pair_brackets(Pieces& pieces) {
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    if (pieces[at].opens_group()) {
      open.push_back(at);
    } else if (pieces[at].closes_group()) {
      pieces[at].partner = open.back();
      pieces[open.back()].partner = at;
      open.pop_back();
    }
  }
}

void describe_gap(const source::SourceFile& file, const Piece& previous, Piece& piece) {
  const std::uint32_t previous_line = previous.is_comment() ? file.position(previous.span.end).line : previous.line;
  piece.line_breaks = std::min(piece.line - previous_line, 2U);
  piece.spaced = has_space_between(previous, piece);
  if (piece.is_comment() && piece.spaced && piece.line_breaks == 0 && piece.span.begin > previous.span.end + 1)
    piece.column =
        source::display_width(file.line_text(piece.line).substr(0, piece.span.begin - file.line_start(piece.line)));
}

} // namespace

Pieces make_pieces(const source::SourceFile& file, const parse::Tokens& tokens, Spelling spelling) {
  Pieces pieces;
  for (const parse::Token& token : tokens) {
    if (token.kind == TokenKind::End)
      break;
    Piece piece{token};
    piece.text = written_text(token, spelling);
    if (!pieces.empty())
      describe_gap(file, pieces.back(), piece);
    pieces.push_back(piece);
  }
  pin_directive_lines(pieces);
  pair_brackets(pieces);
  return pieces;
}

} // namespace devsc::format
