#include "source/source_set.h"

#include "source/unicode.h"

#include <algorithm>
#include <fmt/core.h>

namespace devsc::source {

SourceFile::SourceFile(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)) {
  line_starts_.push_back(text_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  for (std::uint32_t offset = 0; offset < text_.size(); ++offset)
    if (text_[offset] == '\n' || (text_[offset] == '\r' && text_[offset + 1] != '\n'))
      line_starts_.push_back(offset + 1);
}

Position SourceFile::position(std::uint32_t offset) const {
  offset = std::max(offset, line_starts_.front());
  const auto line = static_cast<std::uint32_t>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
  const std::uint32_t start = line_start(line);
  return {line, static_cast<std::uint32_t>(to_code_points(text().substr(start, offset - start)).size()) + 1};
}

std::string_view SourceFile::line_text(std::uint32_t line) const {
  const std::string_view rest = text().substr(line_start(line));
  return rest.substr(0, rest.find_first_of("\r\n"));
}

FileId SourceSet::add(std::string name, std::string text) {
  files_.emplace_back(std::move(name), std::move(text));
  return static_cast<FileId>(files_.size() - 1);
}

std::optional<FileId> SourceSet::find(std::string_view name) const {
  const auto found = std::ranges::find(files_, name, &SourceFile::name);
  if (found == files_.end())
    return std::nullopt;
  return static_cast<FileId>(found - files_.begin());
}

std::string_view SourceSet::text(Span span) const {
  return file(span.file).text().substr(span.begin, span.end - span.begin);
}

std::string SourceSet::location(Span span) const {
  const Position where = position(span);
  return fmt::format("{}:{}:{}", file(span.file).name(), where.line, where.column);
}

} // namespace devsc::source
