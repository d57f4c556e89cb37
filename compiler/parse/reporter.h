#pragma once

#include "source/diagnostic.h"
#include "source/source_set.h"

#include <set>

namespace devsc::parse {

/// Gathers one file's syntax errors, leaves out those that follow from another, and remembers what they damaged.
class Reporter {
public:
  explicit Reporter(const source::SourceFile& file) : file_(&file) {}

  source::Diagnostic& error(source::Code code, source::Span span, std::string message);
  /// Records damage whose cause has been reported already.
  void mark_damage(source::Span span) { damage_.insert(span.begin); }
  /// Later errors on this line are left out.
  void mute_line(std::uint32_t line) { muted_lines_.insert(line); }
  void mute_all() { all_muted_ = true; }

  [[nodiscard]] bool has_damage() const { return !damage_.empty(); }
  [[nodiscard]] bool is_damaged(source::Span span) const;
  void publish(source::Diagnostics& diagnostics) const;

private:
  const source::SourceFile* file_;
  std::vector<source::Diagnostic> errors_;
  std::optional<source::Diagnostic> left_out_;
  std::set<std::uint32_t> damage_;
  std::set<std::uint32_t> muted_lines_;
  bool all_muted_ = false;
};

} // namespace devsc::parse
