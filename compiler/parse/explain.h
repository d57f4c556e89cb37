#pragma once

#include "parse/reporter.h"
#include "parse/token.h"

namespace devsc::parse {

/// The part of the grammar in which the parser stopped, as far as it changes the advice.
enum class Construct : std::uint8_t {
  Other,
  File,
  Sections,
  Items,
  Block,
  Members, ///< A list of ports or fields, or one of them.
  Action,  ///< An assignment or call, before any `=`.
  Operand,
  Arguments,
  CommaList,
  Import,
  Binding,       ///< The `let v =` of an `if`.
  PatternFields, ///< The parentheses of a pattern, or a name inside them.
};

/// A token that the grammar does not allow where it stands.
struct Mismatch {
  std::size_t at = 0;
  std::string expected; ///< "a type" or "`;`".
  Construct construct = Construct::Other;
  bool accepts_name = false;
};

/// Reports a `receive` that is a part of an expression.
void report_inner_receive(source::Span span, Reporter& reporter);

/// Puts mismatches into the modeller's words.
class Explainer {
public:
  Explainer(const Tokens& tokens, Reporter& reporter) : tokens_(tokens), reporter_(reporter) {}

  void report(const Mismatch& mismatch);

private:
  [[nodiscard]] const Token& found() const { return tokens_[mismatch_.at]; }
  [[nodiscard]] const Token& previous() const { return tokens_[mismatch_.at == 0 ? 0 : mismatch_.at - 1]; }
  [[nodiscard]] const Token& next() const { return tokens_[std::min(mismatch_.at + 1, tokens_.size() - 1)]; }
  [[nodiscard]] bool found_on_new_line() const { return found().line != previous().line; }
  [[nodiscard]] bool starts_list_entry() const;
  [[nodiscard]] bool is_consequence() const;
  [[nodiscard]] const Token* unclosed_opener() const;

  // Each returns whether it recognised and reported the mistake.
  bool reserved_word();
  bool misplaced_receive();
  bool detached_unit();
  bool several_variants();
  bool foreign_operator();
  bool misplaced_equals();
  bool missing_semicolon();
  bool unclosed_bracket();

  void wrong_operator(source::Span span, std::string_view written, std::string_view meant);
  void unexpected_token();
  void advise(source::Diagnostic& error) const;

  const Tokens& tokens_;
  Reporter& reporter_;
  Mismatch mismatch_;
  std::set<std::string_view> reserved_names_; ///< Reserved words that the file uses as names.
};

} // namespace devsc::parse
