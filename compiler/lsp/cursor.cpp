#include "lsp/cursor.h"

namespace devsc::lsp {
namespace {

using parse::TokenKind;

/// For a token that begins before the offset.
bool holds_as_text(const parse::Token& token, std::uint32_t offset) {
  const bool is_closed = token.text.size() > 1 && (token.text.ends_with(token.kind == TokenKind::String ? "\"" : "*/"));
  const bool is_text =
      token.kind == TokenKind::Comment || token.kind == TokenKind::String || token.kind == TokenKind::Number;
  return is_text && (offset < token.span.end || (offset == token.span.end && !is_closed));
}

} // namespace

Cursor::Cursor(const Snapshot& snapshot, std::uint32_t offset) : word_{snapshot.main, offset, offset} {
  Span declaration;
  for (const Entry& each : outline(snapshot.sources, snapshot.main)) {
    if (each.span.begin < offset) {
      declaration = each.span;
      form_ = each.form;
    }
  }
  for (const parse::Token& token : parse::tokenize(snapshot.sources, snapshot.main)) {
    if (token.span.begin == offset && token.kind == TokenKind::Name && word_.begin == offset)
      word_ = token.span;
    if (token.span.begin >= offset || token.kind == TokenKind::End)
      break;
    in_text_ = holds_as_text(token, offset);
    const bool is_typed =
        (token.kind == TokenKind::Name || token.kind == TokenKind::Reserved) && offset <= token.span.end;
    if (is_typed)
      word_ = token.span;
    else if (token.kind != TokenKind::Comment && token.span.begin >= declaration.begin)
      push(token);
  }
  if (bracket() == none && offset >= declaration.end && statement_after(last()) > 0)
    form_.reset();
}

void Cursor::push(const parse::Token& token) {
  Index open = bracket();
  if (token.is_any({";", "}"}))
    while (open != none && !tokens_[open].is("{"))
      open = bracket_of(open);
  if (token.opens())
    open = last() + 1;
  else if (token.is("}") || (token.closes() && !(*this)[open].is("{")))
    open = bracket_of(open);
  tokens_.push_back(token);
  open_.push_back(open);
}

const parse::Token& Cursor::operator[](Index index) const {
  return index < 0 || index > last() ? nothing_ : tokens_[index];
}

/// Not one of an inline enum.
bool Cursor::is_block_brace(Index index) const {
  const Index opening = tokens_[index].is("}") ? bracket_of(index) : index;
  return tokens_[index].is_any({"{", "}"}) && !(*this)[opening - 1].is_any({":", "<", ",", "->"});
}

Cursor::Index Cursor::statement_after(Index index) const {
  while (index >= 0 && !tokens_[index].is(";") && !is_block_brace(index))
    --index;
  return index + 1;
}

} // namespace devsc::lsp
