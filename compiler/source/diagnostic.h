#pragma once

#include "source/span.h"

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace devsc::source {

enum class Severity : std::uint8_t { Error, Warning };

/// The stable name of a kind of diagnostic. Each phase registers its own in a `codes.h`:
/// `inline constexpr source::Code unknown_name{"unknown-name"};`
struct Code {
  consteval explicit Code(std::string_view name) : name(name) {}

  std::string_view name;

  friend bool operator==(const Code&, const Code&) = default;
};

struct Label {
  Span span;
  std::string text;

  friend bool operator==(const Label&, const Label&) = default;
};

/// An edit that mends the fault. An empty span inserts.
struct Fix {
  Span span;
  std::string replacement;

  friend bool operator==(const Fix&, const Fix&) = default;
};

struct Diagnostic {
  Severity severity = Severity::Error;
  Code code;
  std::string message;
  Label primary;
  std::vector<Label> secondary;
  std::vector<std::string> notes; ///< Each may have several lines.
  std::string help;
  std::optional<Fix> fix;

  /// Sets the text under the primary span.
  Diagnostic& with_label(std::string text);
  Diagnostic& with_secondary(Span span, std::string text);
  Diagnostic& with_note(std::string text);
  Diagnostic& with_help(std::string text);
  /// Sets the help, and the edit that it describes.
  Diagnostic& with_fix(std::string text, Span span, std::string replacement);

  friend bool operator==(const Diagnostic&, const Diagnostic&) = default;
};

/// Collects what the phases report: `diagnostics.error(codes::unknown_name, span, "...").with_help("...")`.
class Diagnostics {
public:
  Diagnostic& error(Code code, Span span, std::string message);
  Diagnostic& warning(Code code, Span span, std::string message);
  Diagnostic& add(Diagnostic diagnostic);
  void take(Diagnostics more);

  [[nodiscard]] bool has_errors() const { return error_count() > 0; }
  /// Counts repeats too, so it grows with every report.
  [[nodiscard]] std::size_t error_count() const;
  [[nodiscard]] bool empty() const { return reported_.empty(); }
  /// By file and position, without exact duplicates.
  [[nodiscard]] std::vector<Diagnostic> sorted() const;

private:
  std::deque<Diagnostic> reported_;
};

} // namespace devsc::source
