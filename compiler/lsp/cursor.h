#pragma once

#include "lsp/outline.h"
#include "parse/token.h"

namespace devsc::lsp {

/// The code of a declaration up to the word that is being typed. Such code rarely parses, so this works on tokens.
class Cursor {
public:
  /// Tokens are numbered from the start of the declaration.
  using Index = std::ptrdiff_t;
  static constexpr Index none = -1;

  Cursor(const Snapshot& snapshot, std::uint32_t offset);

  /// Whether it is in a comment, a string or a number.
  [[nodiscard]] bool in_text() const { return in_text_; }
  /// The word that touches it; empty, at the cursor, if there is none.
  [[nodiscard]] Span word() const { return word_; }
  /// Whether it is in a declaration of that form.
  [[nodiscard]] bool is_in(Form form) const { return form_ == form; }

  /// An `End` token without text if there is no such token.
  [[nodiscard]] const parse::Token& operator[](Index index) const;
  [[nodiscard]] Index last() const { return std::ssize(tokens_) - 1; }
  /// The open bracket that is innermost after this token.
  [[nodiscard]] Index bracket_after(Index index) const { return index < 0 ? none : open_[index]; }
  /// The bracket that the token stands in or closes.
  [[nodiscard]] Index bracket_of(Index index) const { return bracket_after(index - 1); }
  /// The innermost open bracket.
  [[nodiscard]] Index bracket() const { return bracket_after(last()); }
  /// The first token of the statement, field or section that goes on after `index`; `index + 1` if it starts there.
  [[nodiscard]] Index statement_after(Index index) const;

private:
  void push(const parse::Token& token);
  [[nodiscard]] bool is_block_brace(Index index) const;

  parse::Tokens tokens_;
  std::vector<Index> open_; ///< for each token, `bracket_after`
  parse::Token nothing_{.kind = parse::TokenKind::End};
  std::optional<Form> form_;
  Span word_;
  bool in_text_ = false;
};

} // namespace devsc::lsp
