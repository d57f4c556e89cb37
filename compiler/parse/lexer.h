#pragma once

#include "parse/reporter.h"
#include "parse/token.h"
#include "syntax/ast.h"

namespace devsc::parse {

struct Lexed {
  Tokens tokens; ///< Without comments, and ending with `End`.
  std::vector<syntax::Comment> comments;
};

/// The tokens for the parser, with lexical faults reported and mended where possible. The file must be readable.
Lexed lex(const source::SourceFile& file, source::FileId id, Reporter& reporter);

/// A name with no text, to stand after `previous`.
Token supplied_name(const Token& previous);

/// `{` or `}`, to stand after `previous`.
Token supplied_brace(const Token& previous, std::string_view brace);

} // namespace devsc::parse
