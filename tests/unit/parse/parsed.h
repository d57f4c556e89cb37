#pragma once

#include "parse/parse.h"

namespace devsc::parse {

/// A text and what the parser made of it.
struct Parsed {
  explicit Parsed(std::string text) {
    source::Diagnostics diagnostics;
    file = parse_file(sources, sources.add("test.devs", std::move(text)), diagnostics);
    errors = diagnostics.sorted();
  }

  template <typename Node>
  [[nodiscard]] const Node& declaration(std::size_t at) const {
    return std::get<Node>(file.declarations.at(at).node);
  }

  source::SourceSet sources;
  syntax::File file;
  std::vector<source::Diagnostic> errors;
};

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string result;
  while (times-- > 0)
    result += text;
  return result;
}

} // namespace devsc::parse
