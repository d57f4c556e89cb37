#include "parse/token.h"
#include "review/review.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace devsc::review {
namespace {

/// Lines, each with a code that is allowed there.
using Allowances = std::set<std::pair<std::uint32_t, std::string_view>>;

/// Takes the word, and any blanks before it, off the front of the text if it is there.
bool take_word(std::string_view& text, std::string_view word) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  if (!text.starts_with(word))
    return false;
  text.remove_prefix(word.size());
  return true;
}

/// The codes of `// allow: a, b and any reason`.
std::vector<std::string_view> allowed_codes(std::string_view comment) {
  std::vector<std::string_view> codes;
  for (bool more = take_word(comment, "//") && take_word(comment, "allow:"); more; more = take_word(comment, ",")) {
    take_word(comment, "");
    codes.push_back(comment.substr(0, comment.find_first_not_of("abcdefghijklmnopqrstuvwxyz-")));
    comment.remove_prefix(codes.back().size());
  }
  return codes;
}

/// A comment speaks of the code before it on its line, or else of the line on which the next code begins.
Allowances allowances_of(const source::SourceSet& sources, source::FileId file) {
  Allowances allowances;
  std::vector<std::string_view> waiting;
  std::uint32_t last_code_line = 0;
  for (const parse::Token& token : parse::tokenize(sources, file)) {
    if (token.kind == parse::TokenKind::Comment)
      std::ranges::copy(allowed_codes(token.text), std::back_inserter(waiting));
    else
      last_code_line = token.line;
    if (token.line == last_code_line)
      for (const std::string_view code : std::exchange(waiting, {}))
        allowances.emplace(token.line, code);
  }
  return allowances;
}

} // namespace

source::Diagnostics settle_warnings(const source::Diagnostics& diagnostics, const source::SourceSet& sources,
                                    bool deny) {
  source::Diagnostics settled;
  std::map<source::FileId, Allowances> allowances;
  for (source::Diagnostic& diagnostic : diagnostics.sorted()) {
    if (diagnostic.severity == source::Severity::Warning) {
      const source::Span span = diagnostic.primary.span;
      if (!allowances.contains(span.file))
        allowances.emplace(span.file, allowances_of(sources, span.file));
      if (allowances.at(span.file).contains({sources.position(span).line, diagnostic.code.name}))
        continue;
      diagnostic.with_note(fmt::format("`// allow: {}` on this line silences this warning", diagnostic.code.name));
      if (deny)
        diagnostic.severity = source::Severity::Error;
    }
    settled.add(std::move(diagnostic));
  }
  return settled;
}

} // namespace devsc::review
