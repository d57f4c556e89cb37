#include "source/render.h"

#include "source/unicode.h"

#include <algorithm>
#include <fmt/core.h>
#include <tuple>

namespace devsc::source {
namespace {

/// ANSI select-graphic-rendition parameters.
using Style = std::string_view;
constexpr Style bold = "1";
constexpr Style red = "1;31";
constexpr Style yellow = "1;33";
constexpr Style blue = "1;34";

/// A longer line is cut around its span.
constexpr std::size_t most_bytes_shown = 200;
constexpr std::size_t bytes_before_span = 60;

/// Source text that is safe to show on a terminal, with tabs as spaces so that the underline fits.
std::string printable(std::string_view text) {
  std::string result;
  for (const char32_t value : to_code_points(text)) {
    const bool is_control = value < U' ' || (value >= 0x7F && value < 0xA0) || (value >= 0x202A && value <= 0x202E) ||
                            (value >= 0x2066 && value <= 0x2069);
    if (value == U'\t')
      result += "    ";
    else
      append_utf8(result, is_control ? U'\uFFFD' : value);
  }
  return result;
}

std::size_t character_start(std::string_view line, std::size_t offset) {
  offset = std::min(offset, line.size());
  while (offset > 0 && offset < line.size() && (static_cast<unsigned char>(line[offset]) & 0xC0U) == 0x80U)
    --offset;
  return offset;
}

/// The first line of a span, and the cells of it that the span takes.
struct Excerpt {
  std::string text;
  std::size_t indent = 0;
  std::size_t width = 1;
};

Excerpt excerpt_of(const SourceFile& file, Span span) {
  const std::uint32_t number = file.position(span.begin).line;
  const std::string_view line = file.line_text(number);
  const std::uint32_t start = file.line_start(number);
  const std::size_t begin = std::min<std::size_t>(std::max(span.begin, start) - start, line.size());
  const bool cut_front = line.size() > most_bytes_shown && begin > bytes_before_span;
  const std::size_t first = cut_front ? character_start(line, begin - bytes_before_span) : 0;
  const std::size_t last = std::max(begin, character_start(line, first + most_bytes_shown));
  const std::size_t end = std::clamp<std::size_t>(std::max(span.end, start) - start, begin, last);
  const std::string before = (cut_front ? "..." : "") + printable(line.substr(first, begin - first));
  return {before + printable(line.substr(begin, last - begin)) + (last < line.size() ? "..." : ""),
          display_width(before), std::max<std::size_t>(1, display_width(printable(line.substr(begin, end - begin))))};
}

class Renderer {
public:
  Renderer(const Diagnostic& diagnostic, const SourceSet& sources, RenderOptions options)
      : diagnostic_(diagnostic), sources_(sources), options_(options) {}

  std::string run() {
    const std::vector<const Label*> labels = labels_in_order();
    for (const Label* label : labels)
      gutter_ = std::max(gutter_, std::to_string(line_of(*label)).size() + 1);
    out_ = fmt::format("{} {} {}\n", paint(bold, sources_.location(diagnostic_.primary.span) + ":"),
                       paint(severity_style(), is_error() ? "error:" : "warning:"), paint(bold, diagnostic_.message));
    const Label* previous = nullptr;
    for (const Label* label : labels) {
      write_label(*label, previous);
      previous = label;
    }
    for (const std::string& note : diagnostic_.notes)
      write_footer("note", note);
    if (!diagnostic_.help.empty())
      write_footer("help", diagnostic_.help);
    return out_;
  }

private:
  [[nodiscard]] bool is_error() const { return diagnostic_.severity == Severity::Error; }
  [[nodiscard]] Style severity_style() const { return is_error() ? red : yellow; }
  [[nodiscard]] std::uint32_t line_of(const Label& label) const { return sources_.position(label.span).line; }

  [[nodiscard]] std::string paint(Style style, const std::string& text) const {
    return options_.colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : text;
  }

  /// Those in the primary span's file come first.
  [[nodiscard]] std::vector<const Label*> labels_in_order() const {
    std::vector<const Label*> labels{&diagnostic_.primary};
    for (const Label& label : diagnostic_.secondary)
      labels.push_back(&label);
    std::ranges::sort(labels, {}, [&](const Label* label) {
      return std::tuple(label->span.file != diagnostic_.primary.span.file, label->span, label != &diagnostic_.primary,
                        label);
    });
    return labels;
  }

  void write_row(std::string_view margin, std::string_view text) {
    out_ += paint(blue, fmt::format("{:>{}} |", margin, gutter_));
    out_ += fmt::format("{}{}\n", text.empty() ? "" : " ", text);
  }

  void write_label(const Label& label, const Label* previous) {
    const SourceFile& file = sources_.file(label.span.file);
    const Excerpt excerpt = excerpt_of(file, label.span);
    const bool same_file = previous != nullptr && previous->span.file == label.span.file;
    if (previous != nullptr && !same_file)
      out_ += fmt::format("{:{}}{} {}\n", "", gutter_, paint(blue, "-->"), sources_.location(label.span));
    if (same_file && line_of(label) > line_of(*previous) + 1)
      write_row("", "...");
    if (!same_file || line_of(label) != line_of(*previous) || excerpt.text != excerpt_of(file, previous->span).text)
      write_row(std::to_string(line_of(label)), excerpt.text);
    const bool is_primary = &label == &diagnostic_.primary;
    const std::string marks =
        std::string(excerpt.width, is_primary ? '^' : '-') + (label.text.empty() ? "" : " ") + label.text;
    write_row("", std::string(excerpt.indent, ' ') + paint(is_primary ? severity_style() : blue, marks));
  }

  void write_footer(std::string_view kind, std::string_view text) {
    const std::string head = fmt::format("{:{}} = {}: ", "", gutter_, kind);
    out_ += paint(bold, head);
    for (const char character : text.substr(0, text.find_last_not_of('\n') + 1)) {
      out_ += character;
      if (character == '\n')
        out_.append(head.size(), ' ');
    }
    out_ += '\n';
  }

  const Diagnostic& diagnostic_;
  const SourceSet& sources_;
  RenderOptions options_;
  std::size_t gutter_ = 0;
  std::string out_;
};

} // namespace

std::string render(const Diagnostic& diagnostic, const SourceSet& sources, RenderOptions options) {
  return Renderer(diagnostic, sources, options).run();
}

std::string render(const Diagnostics& diagnostics, const SourceSet& sources, RenderOptions options) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.sorted())
    text += (text.empty() ? "" : "\n") + render(diagnostic, sources, options);
  return text;
}

} // namespace devsc::source
