#pragma once

#include "check/lookup.h"

namespace devsc::check {

/// Watches for one word of the source, and keeps what the checker knew when it came to it. In a generic declaration
/// the last set of type arguments counts.
class Lookout {
public:
  explicit Lookout(Span word) : word_(word) {}

  /// The body has made code for this span.
  void see_code(const Body& body, Span span);
  void see_lookup(const Environment& environment, Span name, Sort sort);
  /// A value or variant of this type is expected of the name.
  void see_expected(Span name, TypeId type);
  void see_unknown(Span name) { was_unknown_ |= name == word_; }

  /// Whether the word was checked as a name, and not lost to a syntax error.
  bool saw_word() const { return was_unknown_ || code_ == word_; }
  /// As it was at the smallest piece of code that holds the word; null if none does.
  const Body* body() const { return body_ ? &*body_ : nullptr; }
  /// Where the word was looked up; null if it was not.
  const Environment* environment() const { return environment_; }
  std::optional<Sort> sort() const { return sort_; }
  Hint expected() const { return expected_; }

private:
  Span word_, code_;
  ir::Function function_; ///< the body's own may not last
  std::optional<Body> body_;
  const Environment* environment_ = nullptr;
  std::optional<Sort> sort_;
  Hint expected_;
  bool was_unknown_ = false;
};

} // namespace devsc::check
