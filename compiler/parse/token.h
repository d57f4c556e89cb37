#pragma once

#include "source/source_set.h"

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace devsc::parse {

enum class TokenKind : std::uint8_t {
  Name, ///< Contextual keywords too.
  Reserved,
  Number,
  String,
  Symbol, ///< `>=` is two of them.
  Comment,
  Invalid,
  End,
};

/// What the grammar makes of a token, where its text does not tell.
enum class TokenRole : std::uint8_t {
  Plain,
  Keyword,     ///< A contextual keyword that is not used as a name.
  Arm,         ///< The `after`, `when` or `preempted` of a `try`.
  Prefix,      ///< Unary `-` or `!`.
  Postfix,     ///< The `?` of an optional type.
  Infix,       ///< A binary operator, a part of `?:` or of `[… for … if …]`, or a comma of a list without brackets.
  TypeBracket, ///< Around type arguments, type parameters or an inline enum.
  BlockBrace,  ///< Any other brace but those of a `match` expression.
};

struct Token {
  TokenKind kind{};
  std::size_t grammar_type = 0;
  source::Span span; ///< Empty for the end, and for a token supplied to repair an error.
  std::string_view text;
  std::uint32_t line = 1;
  std::uint32_t indent = 0; ///< Of its line, in columns.
  TokenRole role{};         ///< Set only by `parse_tokens`.

  [[nodiscard]] bool is(std::string_view spelling) const { return text == spelling; }
  [[nodiscard]] bool is_any(std::initializer_list<std::string_view> spellings) const {
    return std::ranges::find(spellings, text) != spellings.end();
  }
  [[nodiscard]] bool opens() const { return is_any({"(", "[", "{"}); }
  [[nodiscard]] bool closes() const { return is_any({")", "]", "}"}); }
  [[nodiscard]] bool touches(const Token& next) const { return span.end == next.span.begin; }
  /// The empty span just after it.
  [[nodiscard]] source::Span after() const { return {span.file, span.end, span.end}; }
};

using Tokens = std::vector<Token>;

/// The tokens and comments of a file, then `End`. Faults are not reported: `parse_file` does that.
Tokens tokenize(const source::SourceSet& sources, source::FileId file);

} // namespace devsc::parse
