#pragma once

#include "check/body.h"

namespace devsc::check {

struct ExactTime {
  enum class Fit : std::uint8_t { Whole, PartOfATick, TooLong };
  Fit fit = Fit::Whole;
  std::int64_t ticks = 0;
};

/// From the decimal text, with no rounding. A literal without a unit is in seconds.
ExactTime exact_time(const syntax::NumberLiteral& literal, std::int64_t ticks_per_second);

/// `negated` is for a literal right after a minus sign, so that the least int can be written.
ExprId check_number(const Body& body, const syntax::NumberLiteral& literal, Span span, Hint hint, bool negated = false);
ExprId check_infinity(const Body& body, Span span, Hint hint);
ExprId real_literal(const Body& body, double value, Span span);
ExprId string_literal(const Body& body, std::string text, Span span);

ExprId check_list(Body& body, const syntax::ListExpr& list, Span span, Hint hint);
ExprId check_comprehension(Body& body, const syntax::Comprehension& list, Span span, Hint hint);
ExprId check_map(Body& body, const syntax::MapExpr& map, Span span, Hint hint);

/// The hint for the elements of a collection, given that for the whole.
Hint element_hint(const ir::Types& types, Hint hint);

} // namespace devsc::check
