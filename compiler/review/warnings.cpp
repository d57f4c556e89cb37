#include "review/marks.h"
#include "review/review.h"

#include <fmt/core.h>

#include <map>
#include <utility>

namespace devsc::review {

source::Diagnostics settle_warnings(const source::Diagnostics& diagnostics, const source::SourceSet& sources,
                                    bool deny) {
  source::Diagnostics settled;
  std::map<source::FileId, Marks> allowances;
  for (source::Diagnostic& diagnostic : diagnostics.sorted()) {
    if (diagnostic.severity == source::Severity::Warning) {
      const source::Span span = diagnostic.primary.span;
      if (!allowances.contains(span.file))
        allowances.emplace(span.file, marks_of(sources, span.file, "allow:"));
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
