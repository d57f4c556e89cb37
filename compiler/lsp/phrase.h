#pragma once

#include "lsp/scope.h"

namespace devsc::lsp {

/// Tells from the tokens before the cursor what kind of thing comes next. It knows the grammar, and nothing of names.
class Phrase {
public:
  using Index = Cursor::Index;

  explicit Phrase(const Cursor& cursor) : at_(cursor), last_(cursor.last()), first_(head_after(last_)) {}

  /// The first token of the statement, not counting `private` or `export`; beyond the last if it starts here.
  [[nodiscard]] Index first() const { return first_; }
  [[nodiscard]] bool has(std::string_view text) const;

  /// Whether the innermost bracket holds the sections of an atomic model.
  [[nodiscard]] bool in_sections() const;
  /// Whether the innermost bracket holds parameters, fields, ports or variants.
  [[nodiscard]] bool in_declarations() const;
  [[nodiscard]] bool names_something_new() const;
  [[nodiscard]] bool starts_model_type_parameter() const;
  [[nodiscard]] bool names_model(Index before) const;
  [[nodiscard]] bool starts_type(Index before) const;
  [[nodiscard]] bool is_endpoint() const;
  [[nodiscard]] bool starts_pattern() const { return starts_pattern(last_); }
  /// Whether a whole operand comes just before the cursor.
  [[nodiscard]] bool follows_operand() const;

  /// A name that no program has, and what the grammar needs around it here.
  [[nodiscard]] Filler filler() const;

private:
  [[nodiscard]] Index head_after(Index index) const;
  [[nodiscard]] bool starts_pattern(Index before) const;
  /// In a coupled model.
  [[nodiscard]] bool starts_coupling() const;
  [[nodiscard]] bool in_pattern_fields() const;
  /// What would close the brackets that are open in the statement.
  [[nodiscard]] std::string closers() const;
  /// How many lists of type arguments are open at the token.
  [[nodiscard]] int open_angles(Index token) const;

  const Cursor& at_;
  Index last_, first_;
};

} // namespace devsc::lsp
