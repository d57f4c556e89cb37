#include "prove/numbers.h"

#include "evaluate/scalar.h"

#include <algorithm>
#include <utility>

namespace devsc::prove {
namespace {

using ir::Op;

/// Holds the product of two ints, and the multiple of a divisor that is nearest to a dividend.
constexpr Interval any_product{-(Wide{1} << 126), Wide{1} << 126};
constexpr std::size_t remembered_products = 8;

class Arithmetic {
public:
  Arithmetic(const ir::Program& program, const ir::Expr& expr, Terms& terms, Symbols& symbols, Trail& trail)
      : program_(program), expr_(expr), t_(terms), symbols_(symbols), trail_(trail), zero_(terms.number(0)),
        infinity_(terms.number(INT64_MAX)) {}

  Term encode(Term a, Term b) {
    if (const auto folded = fold(a, b))
      return *folded;
    if (expr_.op == Op::ScaleTime && operand_type(0) != ir::time_type)
      std::swap(a, b);
    const bool has_real = is_real(0) || is_real(1);
    const bool is_time = expr_.type == ir::time_type;
    using enum ir::Arithmetic;
    switch (ir::as<ir::Arithmetic>(expr_.op)) {
    case ToReal:
      return to_real(a);
    case Ordinal:
    case NthVariant:
      return a;
    case Add:
      if (has_real)
        return real_sum(a, b);
      return is_time ? time_or_infinity(t_.either(is_infinite(a), is_infinite(b)), t_.add(a, b)) : fitted(t_.add(a, b));
    case Subtract:
      if (has_real)
        return real_difference(a, b);
      return is_time ? time_or_infinity(is_infinite(a), t_.subtract(a, finite(b))) : fitted(t_.subtract(a, b));
    case Multiply:
      return has_real ? real_natural_if(t_.both(real_size(a), real_size(b)), a, b) : fitted(product(a, b));
    case Divide:
      return real_natural_if(t_.both(real_size(a), real_positive(b)), a, b);
    case FloorDivide:
      return fitted(floor_quotient(a, b));
    case Modulo:
      if (has_real)
        return opaque(any_real, a, b);
      return is_time ? modulo(finite(a), finite(b)) : modulo(a, b);
    case Min:
      return has_real ? t_.choice(real_less(b, a), b, a) : t_.choice(t_.at_most(a, b), a, b);
    case Max:
      return has_real ? t_.choice(real_less(a, b), b, a) : t_.choice(t_.at_most(a, b), b, a);
    case Negate:
      if (has_real)
        return t_.choice(t_.equal(a, t_.number(nan_ordinal)), a, real_negative(a));
      return is_time ? t_.negative(finite(a)) : fitted(t_.negative(a));
    case Abs:
      return has_real ? t_.choice(natural(a), a, real_negative(a)) : fitted(magnitude(a));
    case ScaleTime:
    case DivideTime:
      return has_real ? time_by_real(a, b) : time_by_int(a, b);
    case TimeRatio:
      trail_.check(t_.implies(is_infinite(a), t_.both(positive(b), t_.negation(is_infinite(b)))));
      return real_natural_if(t_.both(natural(a), positive(b)), a, b);
    case Sqrt:
      return real_natural_if(real_natural(a), a, b);
    case Floor:
    case Ceil:
    case Round:
      return rounded(a);
    case BitAnd:
    case BitOr:
    case BitXor:
      return bitwise(a, b);
    case ShiftLeft:
    case ShiftRight:
      break;
    }
    return shifted(a, b);
  }

private:
  ir::TypeId operand_type(int side) const {
    return program_.exprs[side == 0 ? expr_.operands.front() : expr_.operands.back()].type;
  }
  bool is_real(int side) const { return operand_type(side) == ir::real_type; }
  void fact(Term given, Term then) { trail_.assume(t_.implies(given, then)); }
  Term natural(Term a) { return t_.at_most(zero_, a); }
  Term positive(Term a) { return t_.less(zero_, a); }
  Term magnitude(Term a) { return t_.choice(natural(a), a, t_.negative(a)); }
  Term is_infinite(Term a) { return t_.equal(a, infinity_); }
  Term within(Interval interval, Term a) { return t_.between(t_.number(interval.low), a, t_.number(interval.high)); }

  Term opaque(Interval interval, Term a, Term b) {
    return t_.apply(std::string(ir::name_of(expr_.op)) + (is_real(0) || is_real(1) ? " of reals" : ""), interval, a, b);
  }

  std::optional<Term> fold(Term a, Term b) {
    const auto x = t_.constant(a);
    const auto y = t_.constant(b);
    if (!x || !y || trail_.state.reach == never)
      return std::nullopt;
    const auto value = [&](Wide constant, int side) {
      const auto word = static_cast<std::int64_t>(constant);
      return is_real(side) ? evaluate::Value::of_real(real_of_ordinal(word)) : evaluate::Value::of_integer(word);
    };
    const auto result = evaluate::calculate(program_, expr_, std::array{value(*x, 0), value(*y, 1)});
    if (const auto* known = std::get_if<evaluate::Value>(&result))
      return symbols_.literal(*known, expr_.type)[0];
    trail_.check(never);
    return zero_;
  }

  Term fitted(Term exact) {
    trail_.check(within(any_int, exact));
    return exact;
  }

  /// The solver is weak on products of unknowns, so it is told how each compares with recent ones that share a factor.
  void relate(const Product& made, const Product& earlier) {
    for (const auto& [shared, ours] : {std::pair(made.a, made.b), std::pair(made.b, made.a)}) {
      if (shared != earlier.a && shared != earlier.b)
        continue;
      const Term theirs = shared == earlier.a ? earlier.b : earlier.a;
      fact(t_.both(natural(shared), t_.less(ours, theirs)), t_.at_most(t_.add(made.result, shared), earlier.result));
      fact(t_.both(natural(shared), t_.at_most(theirs, ours)), t_.at_most(earlier.result, made.result));
    }
  }

  Term product(Term a, Term b) {
    const Term exact = t_.multiply(a, b);
    if (t_.constant(a) || t_.constant(b))
      return exact;
    // With a name of its own, a product of products is not multiplied out, which can take without end.
    const Term result = t_.apply("product", t_[exact].interval.value_or(any_product), std::min(a, b), std::max(a, b));
    trail_.assume(t_.equal(result, exact));
    fact(t_.both(positive(a), positive(b)), t_.both(t_.at_most(a, result), t_.at_most(b, result)));
    fact(t_.both(natural(a), natural(b)), natural(result));
    const Product made{a, b, result};
    for (const Product& earlier : trail_.products)
      relate(made, earlier);
    trail_.products.push_back(made);
    if (trail_.products.size() > remembered_products)
      trail_.products.erase(trail_.products.begin());
    return result;
  }

  Term modulo(Term a, Term b) {
    if (const auto divisor = t_.constant(b); divisor && *divisor != 0)
      return *divisor > 0 ? t_.remainder(a, *divisor) : t_.negative(t_.remainder(t_.negative(a), -*divisor));
    const Term rest = t_.apply("modulo", any_int, a, b);
    fact(positive(b), t_.both(natural(rest), t_.less(rest, b)));
    fact(t_.less(b, zero_), t_.both(t_.less(b, rest), t_.at_most(rest, zero_)));
    fact(t_.both(positive(b), natural(a)), t_.at_most(rest, a));
    for (const Term near : {t_.add(a, b), a, t_.subtract(a, b)})
      fact(t_.both(natural(near), t_.less(near, b)), t_.equal(rest, near));
    return rest;
  }

  Term floor_quotient(Term a, Term b) {
    if (const auto divisor = t_.constant(b); divisor && *divisor != 0)
      return *divisor > 0 ? t_.quotient(a, *divisor) : t_.quotient(t_.negative(a), -*divisor);
    const Term result = t_.apply("quotient", Interval{INT64_MIN, Wide{UINT64_MAX}}, a, b);
    fact(t_.negation(t_.equal(b, zero_)), t_.equal(a, t_.add(product(result, b), modulo(a, b))));
    fact(t_.both(positive(b), natural(a)), t_.between(zero_, result, a));
    fact(t_.both(positive(b), t_.at_most(b, a)), positive(result));
    fact(t_.both(positive(b), t_.less(a, zero_)), t_.between(a, result, t_.number(-1)));
    return result;
  }

  Term shifted(Term a, Term by) {
    trail_.check(within({0, 63}, by));
    const Term result = opaque(any_int, a, by);
    const auto places = t_.constant(by);
    if (places && *places >= 0 && *places <= 63) {
      const Wide scale = Wide{1} << *places;
      if (expr_.op == Op::ShiftRight)
        return t_.quotient(a, scale);
      const Term exact = t_.multiply(a, t_.number(scale));
      return t_.choice(within(any_int, exact), exact, result);
    }
    if (expr_.op == Op::ShiftRight)
      fact(natural(a), t_.between(zero_, result, a));
    return result;
  }

  Term bitwise(Term a, Term b) {
    const Term result = opaque(any_int, a, b);
    if (expr_.op == Op::BitAnd) {
      for (const Term operand : {a, b})
        fact(natural(operand), t_.between(zero_, result, operand));
      return result;
    }
    fact(t_.both(natural(a), natural(b)), t_.between(zero_, result, t_.add(a, b)));
    for (const Wide mask : {0x1LL, 0x3LL, 0xfLL, 0xffLL, 0xffffLL, 0xffff'ffffLL})
      fact(t_.both(within({0, mask}, a), within({0, mask}, b)), within({0, mask}, result));
    return result;
  }

  /// `inf` if `infinite` holds, else the exact result, which must be a finite time.
  Term time_or_infinity(Term infinite, Term exact) {
    trail_.check(t_.either(infinite, within({-INT64_MAX + 1, INT64_MAX - 1}, exact)));
    return t_.choice(infinite, infinity_, exact);
  }

  Term finite(Term time) {
    trail_.check(t_.negation(is_infinite(time)));
    return time;
  }

  Term time_by_int(Term a, Term b) {
    trail_.check(t_.implies(is_infinite(a), positive(b)));
    if (expr_.op == Op::ScaleTime)
      return time_or_infinity(is_infinite(a), product(a, b));
    const Term size = floor_quotient(t_.add(magnitude(a), t_.quotient(magnitude(b), 2)), magnitude(b));
    return t_.choice(is_infinite(a), infinity_, t_.choice(t_.equal(natural(a), natural(b)), size, t_.negative(size)));
  }

  Term real_number(double value) { return t_.number(ordinal_of(value)); }
  Term real_natural(Term a) { return symbols_.real_at_most(zero_, a); }
  Term real_positive(Term a) { return within({1, infinite_ordinal}, a); }
  Term real_size(Term a) { return within({-1, infinite_ordinal - 1}, a); }
  Term real_less(Term a, Term b) { return symbols_.less(ir::real_type, {a}, {b}); }

  Term time_by_real(Term a, Term x) {
    trail_.may_fail();
    const Term result = opaque(any_time, a, x);
    fact(t_.both(natural(a), expr_.op == Op::ScaleTime ? real_natural(x) : real_positive(x)), natural(result));
    return result;
  }

  Term rounded(Term x) {
    trail_.may_fail();
    const Term result = opaque(any_int, x, x);
    fact(real_natural(x), natural(result));
    return result;
  }

  Term real_negative(Term a) { return t_.subtract(t_.number(-1), a); }

  /// A real of which nothing is known but that it is not negative, nor NaN, where `given` holds.
  Term real_natural_if(Term given, Term a, Term b) {
    const Term result = opaque(any_real, a, b);
    fact(given, real_natural(result));
    return result;
  }

  Term to_real(Term a) {
    const Term result = opaque(any_real, a, a);
    trail_.assume(t_.between(real_number(-0x1p63), result, real_number(0x1p63)));
    fact(natural(a), natural(result));
    fact(positive(a), t_.at_most(real_number(1), result));
    return result;
  }

  Term real_sum(Term a, Term b) {
    const Term result = opaque(any_real, a, b);
    fact(t_.both(real_natural(a), real_natural(b)),
         t_.both(symbols_.real_at_most(a, result), symbols_.real_at_most(b, result)));
    return result;
  }

  Term real_difference(Term a, Term b) {
    const Term result = opaque(any_real, a, b);
    fact(t_.both(real_size(b), symbols_.real_at_most(b, a)),
         t_.both(real_natural(result), symbols_.real_at_most(result, a)));
    return result;
  }

  const ir::Program& program_;
  const ir::Expr& expr_;
  Terms& t_;
  Symbols& symbols_;
  Trail& trail_;
  Term zero_, infinity_;
};

} // namespace

Term encode_arithmetic(const ir::Program& program, const ir::Expr& expr, Term a, Term b, Terms& terms, Symbols& symbols,
                       Trail& trail) {
  return Arithmetic(program, expr, terms, symbols, trail).encode(a, b);
}

} // namespace devsc::prove
