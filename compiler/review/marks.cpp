#include "review/marks.h"

#include "parse/token.h"

#include <algorithm>
#include <vector>

namespace devsc::review {
namespace {

/// Takes the word, and any blanks before it, off the front of the text if it is there.
bool take_word(std::string_view& text, std::string_view word) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  if (!text.starts_with(word))
    return false;
  text.remove_prefix(word.size());
  return true;
}

std::vector<std::string_view> codes_in(std::string_view comment, std::string_view keyword) {
  std::vector<std::string_view> codes;
  for (bool more = take_word(comment, "//") && take_word(comment, keyword); more; more = take_word(comment, ",")) {
    take_word(comment, "");
    codes.push_back(comment.substr(0, comment.find_first_not_of("abcdefghijklmnopqrstuvwxyz-")));
    comment.remove_prefix(codes.back().size());
  }
  return codes;
}

} // namespace

Marks marks_of(const source::SourceSet& sources, source::FileId file, std::string_view keyword) {
  Marks marks;
  if (sources.file(file).text().find(keyword) == std::string_view::npos)
    return marks;
  std::vector<std::string_view> waiting;
  std::uint32_t last_code_line = 0;
  for (const parse::Token& token : parse::tokenize(sources, file)) {
    if (token.kind == parse::TokenKind::Comment)
      std::ranges::copy(codes_in(token.text, keyword), std::back_inserter(waiting));
    else
      last_code_line = token.line;
    if (token.line == last_code_line)
      for (const std::string_view code : std::exchange(waiting, {}))
        marks.emplace(token.line, code);
  }
  return marks;
}

} // namespace devsc::review
