#include "parse/reporter.h"

#include "parse/codes.h"
#include "parse/limits.h"

#include <fmt/core.h>

namespace devsc::parse {

source::Diagnostic& Reporter::error(source::Code code, source::Span span, std::string message) {
  mark_damage(span);
  source::Diagnostic diagnostic{.code = code, .message = std::move(message), .primary = {span}};
  if (all_muted_ || muted_lines_.contains(file_->position(span.begin).line))
    return left_out_.emplace(std::move(diagnostic));
  if (errors_.size() < limits::errors)
    return errors_.emplace_back(std::move(diagnostic));
  errors_.push_back({.code = codes::too_many_errors,
                     .message = fmt::format("more than {} syntax errors; the rest are not shown", limits::errors),
                     .primary = {span}});
  mute_all();
  return left_out_.emplace(std::move(diagnostic));
}

bool Reporter::is_damaged(source::Span span) const {
  const auto next = damage_.lower_bound(span.begin);
  return next != damage_.end() && *next <= span.end;
}

void Reporter::publish(source::Diagnostics& diagnostics) const {
  for (const source::Diagnostic& diagnostic : errors_)
    diagnostics.add(diagnostic);
}

} // namespace devsc::parse
