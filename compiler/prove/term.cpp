#include "prove/term.h"

#include <algorithm>

namespace devsc::prove {
namespace {

constexpr std::size_t most_terms = 60'000;
/// Intervals are worked out only within this, so that doing so cannot overflow.
constexpr Wide widest = Wide{1} << 120;

bool is_narrow(std::optional<Interval> interval) {
  return interval && interval->low >= -widest && interval->high <= widest;
}

Wide floor_quotient(Wide a, Wide divisor) { return (a / divisor) - (a % divisor < 0 ? 1 : 0); }

std::optional<Interval> product(Interval a, Interval b) {
  Interval hull{widest, -widest};
  for (const Wide x : {a.low, a.high}) {
    for (const Wide y : {b.low, b.high}) {
      if (x != 0 && (y < 0 ? -y : y) > widest / (x < 0 ? -x : x))
        return std::nullopt;
      hull = {std::min(hull.low, x * y), std::max(hull.high, x * y)};
    }
  }
  return hull;
}

} // namespace

using Kind = Node::Kind;

Terms::Terms() {
  intern({.kind = Kind::Truth, .is_formula = true, .value = 0});
  intern({.kind = Kind::Truth, .is_formula = true, .value = 1});
}

Term Terms::intern(const Node& node) {
  if (nodes_.size() >= most_terms)
    throw GiveUp();
  const auto [entry, added] = ids_.try_emplace(node, static_cast<Term>(nodes_.size()));
  if (added)
    nodes_.push_back(node);
  return entry->second;
}

Term Terms::formula(Kind kind, Term a, Term b) {
  return intern({.kind = kind, .is_formula = true, .arity = 2, .operands = {a, b}});
}

Term Terms::integer(Kind kind, Term a, Term b, std::optional<Interval> interval) {
  if (!is_narrow(interval))
    interval.reset();
  if (interval && interval->low == interval->high)
    return number(interval->low);
  return intern({.kind = kind, .arity = 2, .operands = {a, b}, .interval = interval});
}

std::optional<Wide> Terms::constant(Term term) const {
  const Node& node = (*this)[term];
  return node.kind == Kind::Number || node.kind == Kind::Truth ? std::optional(node.value) : std::nullopt;
}

Term Terms::number(Wide value) {
  return intern({.kind = Kind::Number, .value = value, .interval = Interval{value, value}});
}

Term Terms::fresh(std::optional<Interval> interval) {
  if (interval && interval->low == interval->high)
    return number(interval->low);
  return intern({.kind = Kind::Unknown, .is_formula = !interval, .value = unknowns_++, .interval = interval});
}

Term Terms::apply(const std::string& name, std::optional<Interval> interval, Term first, Term second) {
  const Wide function = functions_.try_emplace({name, interval}, unknowns_++).first->second;
  return intern({.kind = Kind::Unknown,
                 .is_formula = !interval,
                 .arity = 2,
                 .operands = {first, second},
                 .value = function,
                 .interval = interval});
}

bool Terms::are_opposite(Term a, Term b) const {
  const Node& later = (*this)[std::max(a, b)];
  return later.kind == Kind::Not && later.operands[0] == std::min(a, b);
}

Term Terms::negation(Term a) {
  if (a == never || a == always)
    return a == never ? always : never;
  if ((*this)[a].kind == Kind::Not)
    return (*this)[a].operands[0];
  return intern({.kind = Kind::Not, .is_formula = true, .arity = 1, .operands = {a}});
}

Term Terms::both(Term a, Term b) {
  if (a == never || b == never || are_opposite(a, b))
    return never;
  if (a == always || a == b)
    return b;
  return b == always ? a : formula(Kind::And, a, b);
}

Term Terms::either(Term a, Term b) {
  if (a == always || b == always || are_opposite(a, b))
    return always;
  if (a == never || a == b)
    return b;
  if (b == never)
    return a;
  // The two arms of a branch meet again.
  const Node& left = (*this)[a];
  const Node& right = (*this)[b];
  if (left.kind == Kind::And && right.kind == Kind::And && left.operands[0] == right.operands[0] &&
      are_opposite(left.operands[1], right.operands[1]))
    return left.operands[0];
  return formula(Kind::Or, a, b);
}

Term Terms::choice(Term condition, Term then, Term otherwise) {
  if (condition == always || then == otherwise)
    return then;
  if (condition == never)
    return otherwise;
  if ((*this)[then].is_formula)
    return either(both(condition, then), both(negation(condition), otherwise));
  const auto a = (*this)[then].interval;
  const auto b = (*this)[otherwise].interval;
  Node node{.kind = Kind::Choice, .arity = 3, .operands = {condition, then, otherwise}};
  if (a && b)
    node.interval = Interval{std::min(a->low, b->low), std::max(a->high, b->high)};
  return intern(node);
}

Term Terms::equal(Term a, Term b) {
  if (a == b)
    return always;
  if ((*this)[a].is_formula)
    return choice(a, b, negation(b));
  const auto x = (*this)[a].interval;
  const auto y = (*this)[b].interval;
  if (x && y && (x->high < y->low || y->high < x->low))
    return never;
  return formula(Kind::Equal, std::min(a, b), std::max(a, b));
}

Term Terms::at_most(Term a, Term b) {
  const auto x = (*this)[a].interval;
  const auto y = (*this)[b].interval;
  if (a == b || (x && y && x->high <= y->low))
    return always;
  return x && y && x->low > y->high ? never : formula(Kind::AtMost, a, b);
}

Term Terms::add(Term a, Term b) {
  if (constant(a) == 0 || constant(b) == 0)
    return constant(a) == 0 ? b : a;
  const auto x = (*this)[a].interval;
  const auto y = (*this)[b].interval;
  const bool is_bounded = is_narrow(x) && is_narrow(y);
  return integer(Kind::Add, a, b,
                 is_bounded ? std::optional(Interval{x->low + y->low, x->high + y->high}) : std::nullopt);
}

Term Terms::multiply(Term a, Term b) {
  if (constant(a) == 1 || constant(b) == 1)
    return constant(a) == 1 ? b : a;
  const auto x = (*this)[a].interval;
  const auto y = (*this)[b].interval;
  return integer(Kind::Multiply, std::min(a, b), std::max(a, b), x && y ? product(*x, *y) : std::nullopt);
}

Term Terms::quotient(Term a, Wide divisor) {
  auto interval = (*this)[a].interval;
  if (interval)
    interval = Interval{floor_quotient(interval->low, divisor), floor_quotient(interval->high, divisor)};
  return integer(Kind::Quotient, a, number(divisor), interval);
}

Term Terms::remainder(Term a, Wide divisor) {
  if (const auto value = constant(a))
    return number(*value - (floor_quotient(*value, divisor) * divisor));
  return integer(Kind::Remainder, a, number(divisor), Interval{0, divisor - 1});
}

} // namespace devsc::prove
