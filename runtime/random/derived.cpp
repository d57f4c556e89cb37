#include "random/derived.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

namespace devs {
namespace {

struct Number {
  TypeKind type;
  std::uint64_t word;

  std::int64_t integer() const { return static_cast<std::int64_t>(word); }
  double real() const { return number_in(type, word); }
};

/// `on_integers` gets the draw and the operand, unless the result is a real.
Drawn combine(const Distribution& derived, Stream& stream, auto on_reals, auto on_integers) {
  const Drawn first = sample(derived.source(), stream);
  if (first.trouble != Trouble::None && first.trouble != Trouble::PastLastTick)
    return first;
  const Number drawn{derived.source().result, first.word}, operand{derived.operand, derived.a};
  if (derived.result == TypeKind::Real)
    return {std::bit_cast<std::uint64_t>(on_reals(drawn.real(), operand.real()))};
  const Outcome outcome = on_integers(drawn, operand);
  return {static_cast<std::uint64_t>(outcome.value),
          outcome.trouble == Trouble::None ? first.trouble : outcome.trouble};
}

} // namespace

const char* operand_problem(const Distribution& derived) {
  const double operand = Number{derived.operand, derived.a}.real();
  if (std::isnan(operand))
    return "a distribution cannot be combined with nan";
  return derived.result == TypeKind::Time && std::isinf(operand) ? "a distribution of times needs a finite factor"
                                                                 : nullptr;
}

Drawn draw_sum(const Distribution& derived, Stream& stream) {
  return combine(derived, stream, std::plus(), [](Number a, Number b) {
    return (a.type == TypeKind::Time ? time_add : int_add)(a.integer(), b.integer());
  });
}

Drawn draw_difference(const Distribution& derived, Stream& stream) {
  return combine(derived, stream, std::minus(), [](Number a, Number b) {
    return (a.type == TypeKind::Time ? time_subtract : int_subtract)(a.integer(), b.integer());
  });
}

Drawn draw_product(const Distribution& derived, Stream& stream) {
  return combine(derived, stream, std::multiplies(), [](Number a, Number b) {
    if (b.type == TypeKind::Time)
      std::swap(a, b);
    if (b.type == TypeKind::Real)
      return time_times_real(a.integer(), b.real());
    return (a.type == TypeKind::Time ? time_times_int : int_multiply)(a.integer(), b.integer());
  });
}

Drawn draw_minimum(const Distribution& derived, Stream& stream) {
  return combine(derived, stream, real_min,
                 [](Number a, Number b) { return Outcome{std::min(a.integer(), b.integer())}; });
}

Drawn draw_maximum(const Distribution& derived, Stream& stream) {
  return combine(derived, stream, real_max,
                 [](Number a, Number b) { return Outcome{std::max(a.integer(), b.integer())}; });
}

} // namespace devs
