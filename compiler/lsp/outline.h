#pragma once

#include "check/meaning.h"
#include "lsp/snapshot.h"

namespace devsc::lsp {

using check::Form;

/// A declaration or a section, as it is written.
struct Entry {
  std::string name;
  std::optional<NameKind> kind; ///< none for a section, such as `δint`
  Span span;
  Span name_span;
  std::string detail; ///< its type or model
  Form form{};
  std::vector<Entry> children;
};

/// The declarations of a file in their order, with all that is left of those that have syntax errors.
std::vector<Entry> outline(const source::SourceSet& sources, FileId file);

/// The entry, at any depth, whose name stands there; null if there is none.
const Entry* find_entry(const std::vector<Entry>& entries, Span name);

} // namespace devsc::lsp
