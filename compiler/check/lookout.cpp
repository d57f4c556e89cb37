#include "check/lookout.h"

namespace devsc::check {
namespace {

bool holds(Span outer, Span inner) {
  return outer.file == inner.file && outer.begin <= inner.begin && inner.end <= outer.end;
}

} // namespace

void Lookout::see_code(const Body& body, Span span) {
  if (!holds(span, word_))
    return;
  // Code for the same span may be made again, as a conversion is, when the scopes around the word have ended.
  if (body_ && (!holds(code_, span) || (code_ == span && &body_->environment == &body.environment)))
    return;
  code_ = span;
  function_.locals = body.function.locals;
  body_.emplace(body, function_);
}

void Lookout::see_lookup(const Environment& environment, Span name, Sort sort) {
  if (name != word_)
    return;
  environment_ = &environment;
  sort_ = sort;
}

void Lookout::see_expected(Span name, TypeId type) {
  if (name == word_ && type != ir::error_type)
    expected_ = type;
}

} // namespace devsc::check
