#include "source/diagnostic.h"

#include <algorithm>
#include <map>

namespace devsc::source {

Diagnostic& Diagnostic::with_label(std::string text) {
  primary.text = std::move(text);
  return *this;
}

Diagnostic& Diagnostic::with_secondary(Span span, std::string text) {
  secondary.push_back({span, std::move(text)});
  return *this;
}

Diagnostic& Diagnostic::with_note(std::string text) {
  notes.push_back(std::move(text));
  return *this;
}

Diagnostic& Diagnostic::with_help(std::string text) {
  help = std::move(text);
  return *this;
}

Diagnostic& Diagnostic::with_fix(std::string text, Span span, std::string replacement) {
  fix = Fix{span, std::move(replacement)};
  return with_help(std::move(text));
}

Diagnostic& Diagnostics::error(Code code, Span span, std::string message) {
  return add({.severity = Severity::Error, .code = code, .message = std::move(message), .primary = {span}});
}

Diagnostic& Diagnostics::warning(Code code, Span span, std::string message) {
  return add({.severity = Severity::Warning, .code = code, .message = std::move(message), .primary = {span}});
}

Diagnostic& Diagnostics::add(Diagnostic diagnostic) { return reported_.emplace_back(std::move(diagnostic)); }

void Diagnostics::take(Diagnostics more) { std::ranges::move(more.reported_, std::back_inserter(reported_)); }

std::size_t Diagnostics::error_count() const {
  return static_cast<std::size_t>(std::ranges::count(reported_, Severity::Error, &Diagnostic::severity));
}

std::vector<Diagnostic> Diagnostics::sorted() const {
  std::map<Span, std::vector<Diagnostic>> by_place;
  for (const Diagnostic& diagnostic : reported_) {
    std::vector<Diagnostic>& here = by_place[diagnostic.primary.span];
    if (std::ranges::find(here, diagnostic) == here.end())
      here.push_back(diagnostic);
  }
  std::vector<Diagnostic> result;
  for (auto& [place, here] : by_place)
    std::ranges::move(here, std::back_inserter(result));
  return result;
}

} // namespace devsc::source
