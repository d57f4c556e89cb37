#include "lsp/problems.h"

#include <algorithm>
#include <fmt/core.h>

namespace devsc::lsp {
namespace {

/// The use of a generic declaration that led to the error, or else the import that did.
Span cause_in_main(const Snapshot& snapshot, const source::Diagnostic& error) {
  for (const source::Label& label : error.secondary)
    if (label.span.file == snapshot.main)
      return label.span;
  // The first import of a file is recorded after that of its importer.
  Span cause = error.primary.span;
  while (cause.file != snapshot.main)
    cause = std::ranges::find_if(snapshot.names, [&](const NameUse& name) {
              return is_import(name) && name.definition.file == cause.file;
            })->use;
  return cause;
}

} // namespace

std::vector<source::Diagnostic> problems_of(const Document& document) {
  const Snapshot& snapshot = *document.snapshot;
  std::vector<source::Diagnostic> problems;
  std::set<Span> marked;
  for (const source::Diagnostic& each : document.diagnostics.sorted()) {
    problems.push_back(each);
    const Span span = each.primary.span;
    if (span.file == snapshot.main || each.severity != source::Severity::Error)
      continue;
    if (const Span cause = cause_in_main(snapshot, each); marked.insert(cause).second)
      problems.push_back(
          {.code = each.code,
           .message = fmt::format("in {}: {}", snapshot.real_path(span.file).filename().string(), each.message),
           .primary = {cause},
           .secondary = {{span, "the error is here"}}});
  }
  return problems;
}

} // namespace devsc::lsp
