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
  /// Whether it is in the body of a process, at any depth.
  [[nodiscard]] bool in_process() const;
  /// Whether it is the start of a statement that begins with this word, in the code of an atomic model.
  [[nodiscard]] bool is_just(std::string_view word) const;
  /// Whether it is a `seize` or `release` that has come to no key, outside any bracket of its own.
  [[nodiscard]] bool in_needs() const;
  /// Whether the block of a `try`, or of one of its arms, has just ended.
  [[nodiscard]] bool may_start_arm() const;
  /// The name before the innermost bracket if that is round, or the family of a `new`, or else `none`.
  [[nodiscard]] Index callee() const;
  /// Whether the innermost bracket holds parameters, fields, ports or variants.
  [[nodiscard]] bool in_declarations() const;
  [[nodiscard]] bool names_something_new() const;
  [[nodiscard]] bool starts_model_type_parameter() const;
  [[nodiscard]] bool names_model(Index before) const;
  [[nodiscard]] bool starts_type(Index before) const;
  [[nodiscard]] bool is_endpoint() const;
  /// Whether the token is a `new` or `delete` that a family's name may follow.
  [[nodiscard]] bool changes_family(Index word) const;
  [[nodiscard]] bool starts_pattern() const { return starts_pattern(last_); }
  /// Whether a whole operand comes just before the cursor.
  [[nodiscard]] bool follows_operand() const;

  /// A name that no program has, and what the grammar needs around it here.
  [[nodiscard]] Filler filler() const;

private:
  [[nodiscard]] Index head_after(Index index) const;
  [[nodiscard]] bool starts_pattern(Index before) const;
  [[nodiscard]] bool declares_process(Index head) const;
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
