#pragma once

#include "source/span.h"

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace devsc::source {

/// A place as people count it: from 1, and columns in Unicode code points.
struct Position {
  std::uint32_t line = 1;
  std::uint32_t column = 1;

  friend bool operator==(const Position&, const Position&) = default;
};

/// A named text. Offsets count its bytes as given, a byte-order mark included.
class SourceFile {
public:
  SourceFile(std::string name, std::string text);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] Position position(std::uint32_t offset) const;
  [[nodiscard]] std::uint32_t line_count() const { return static_cast<std::uint32_t>(line_starts_.size()); }
  /// The offset at which a line (from 1) starts. The first starts after any byte-order mark.
  [[nodiscard]] std::uint32_t line_start(std::uint32_t line) const { return line_starts_.at(line - 1); }
  /// A line (from 1) without its line end.
  [[nodiscard]] std::string_view line_text(std::uint32_t line) const;

private:
  std::string name_;
  std::string text_;
  std::vector<std::uint32_t> line_starts_;
};

/// The files of one compilation, in memory. References to them stay valid as more are added.
class SourceSet {
public:
  FileId add(std::string name, std::string text);

  [[nodiscard]] const SourceFile& file(FileId id) const { return files_.at(static_cast<std::size_t>(id)); }
  [[nodiscard]] std::optional<FileId> find(std::string_view name) const;
  /// Ids are 0 to `size() - 1`, in order of `add`.
  [[nodiscard]] std::size_t size() const { return files_.size(); }
  [[nodiscard]] std::string_view text(Span span) const;
  /// Where the span begins.
  [[nodiscard]] Position position(Span span) const { return file(span.file).position(span.begin); }
  /// `file:line:column` of the span's beginning.
  [[nodiscard]] std::string location(Span span) const;

private:
  std::deque<SourceFile> files_;
};

/// From the beginning of `first` to the end of `last`.
inline Span cover(Span first, Span last) { return {first.file, first.begin, last.end}; }

} // namespace devsc::source
