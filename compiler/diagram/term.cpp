#include "diagram/term.h"

#include "diagram/wording.h"
#include "evaluate/scalar.h"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace devsc::diagram {
namespace {

using ir::Op;

struct Operator {
  Op op;
  std::string_view symbol;
  Precedence precedence;
  Op opposite = Op::Error; ///< of a comparison
};

constexpr auto operators = std::to_array<Operator>({
    {Op::Or, "||", Precedence::Or},
    {Op::And, "&&", Precedence::And},
    {Op::Equal, "==", Precedence::Comparison, Op::NotEqual},
    {Op::NotEqual, "!=", Precedence::Comparison, Op::Equal},
    {Op::Less, "<", Precedence::Comparison, Op::GreaterEqual},
    {Op::LessEqual, "<=", Precedence::Comparison, Op::Greater},
    {Op::Greater, ">", Precedence::Comparison, Op::LessEqual},
    {Op::GreaterEqual, ">=", Precedence::Comparison, Op::Less},
    {Op::Add, "+", Precedence::Sum},
    {Op::Subtract, "-", Precedence::Sum},
    {Op::Multiply, "*", Precedence::Product},
    {Op::ScaleTime, "*", Precedence::Product},
    {Op::Divide, "/", Precedence::Product},
    {Op::DivideTime, "/", Precedence::Product},
    {Op::TimeRatio, "/", Precedence::Product},
    {Op::Modulo, "%", Precedence::Product},
});

const Operator* operator_of(Op op) {
  for (const Operator& known : operators)
    if (known.op == op)
      return &known;
  return nullptr;
}

Precedence tighter_than(Precedence precedence) { return static_cast<Precedence>(static_cast<int>(precedence) + 1); }

} // namespace

TermId Terms::intern(Term term, std::int64_t version) {
  constexpr std::size_t longest_text = 200;
  auto key = std::tuple(term.op, term.type, term.value, version, term.operands, term.text);
  if (const auto found = ids_.find(key); found != ids_.end())
    return found->second;
  term.text = shortened(term.text, longest_text);
  return ids_[std::move(key)] = terms_.add(std::move(term));
}

TermId Terms::known(ir::TypeId type, std::int64_t value) {
  if (program_.types.kind(type) == ir::TypeKind::Int)
    type = ir::int_type;
  return intern({.op = Op::Integer,
                 .type = type,
                 .value = value,
                 .text = value_text(program_, evaluate::Value::of_integer(value), type)});
}

TermId Terms::named(std::string name, ir::TypeId type, std::int64_t version) {
  return intern({.type = type, .text = std::move(name)}, version);
}

TermId Terms::as_written(const ir::Expr& expr, const std::vector<ir::ExprId>& names, std::vector<TermId> values,
                         std::int64_t version) {
  // Unlike an argument, a name may stand beside any operator.
  std::vector<TermId> enclosed;
  enclosed.reserve(values.size());
  for (const TermId value : values)
    enclosed.push_back(named(operand_text(value, Precedence::Primary), {}));
  return intern({.op = expr.op,
                 .type = expr.type,
                 .operands = std::move(values),
                 .text = spliced({.span = expr.span, .operands = names}, enclosed)},
                version);
}

TermId Terms::apply(const ir::Expr& expr, std::vector<TermId> operands, std::int64_t version) {
  if (operator_of(expr.op) && expr.type == ir::bool_type)
    return test(expr.op, operands[0], operands[1]);
  if (operator_of(expr.op))
    return infix(expr.op, expr.type, operands[0], operands[1]);
  if (expr.op == Op::Not)
    return negation(operands[0]);
  Term term{.op = expr.op, .type = expr.type, .value = expr.value};
  if (expr.op == Op::Negate)
    term.text = "-" + operand_text(operands[0], Precedence::Primary);
  else if (expr.op == Op::Conditional)
    term.text = operand_text(operands[0], Precedence::Or) + " ? " + operand_text(operands[1], Precedence::Or) + " : " +
                terms_[operands[2]].text;
  else if (expr.op == Op::Fallback)
    term.text = fallback_text(operands[0], operands[1]);
  else
    term.text = spliced(expr, operands);
  term.operands = std::move(operands);
  return intern(std::move(term), version);
}

TermId Terms::test(Op op, TermId left, TermId right) {
  if (const auto simple = simplified_test(op, left, right))
    return *simple;
  return infix(op, ir::bool_type, left, right);
}

std::optional<TermId> Terms::simplified_test(Op op, TermId left, TermId right) {
  const Term& a = terms_[left];
  const Term& b = terms_[right];
  if (op == Op::And || op == Op::Or) {
    const std::int64_t neutral = op == Op::And ? 1 : 0;
    if (a.is_known())
      return a.value == neutral ? right : left;
    if (b.is_known())
      return b.value == neutral ? left : right;
    return std::nullopt;
  }
  if (!b.is_known())
    return op == Op::Equal || op == Op::NotEqual ? simplified_equality(op, left, right) : std::nullopt;
  if (a.is_known())
    return known(ir::bool_type, evaluate::holds(ir::as<ir::Comparison>(op), a.value <=> b.value) ? 1 : 0);
  if (b.type == ir::bool_type)
    return (op == Op::Equal) == (b.value != 0) ? left : negation(left);
  // Every test for emptiness gets one of two spellings, so that each is seen to decide the others.
  if (a.op == Op::Length && b.value == 0 && (op == Op::NotEqual || op == Op::LessEqual))
    return infix(op == Op::NotEqual ? Op::Greater : Op::Equal, ir::bool_type, left, right);
  return std::nullopt;
}

TermId Terms::infix(Op op, ir::TypeId type, TermId left, TermId right) {
  const Operator& how = *operator_of(op);
  const Precedence on_left = how.precedence == Precedence::Comparison ? tighter_than(how.precedence) : how.precedence;
  const Precedence on_right = how.precedence > Precedence::And ? tighter_than(how.precedence) : how.precedence;
  std::string text = fmt::format("{} {} {}", operand_text(left, on_left), is_tag(left) ? "is" : how.symbol,
                                 operand_text(right, on_right));
  if (is_tag(left) && op == Op::NotEqual)
    text = "!(" + text + ")";
  return intern({.op = op, .type = type, .operands = {left, right}, .text = std::move(text)});
}

TermId Terms::negation(TermId condition) {
  if (!negations_.contains(condition))
    negations_[condition] = opposite_of(condition);
  return negations_[condition];
}

TermId Terms::opposite_of(TermId condition) {
  const Term& term = terms_[condition];
  if (term.is_known())
    return known(ir::bool_type, 1 - term.value);
  if (term.op == Op::Not)
    return term.operands[0];
  if (term.op == Op::And || term.op == Op::Or)
    return test(term.op == Op::And ? Op::Or : Op::And, negation(term.operands[0]), negation(term.operands[1]));
  if (const Operator* how = operator_of(term.op); how && how->opposite != Op::Error)
    return test(how->opposite, term.operands[0], term.operands[1]);
  return intern({.op = Op::Not,
                 .type = ir::bool_type,
                 .operands = {condition},
                 .text = "!" + operand_text(condition, Precedence::Prefix)});
}

TermId Terms::has_items(TermId collection) {
  const TermId length = intern({.op = Op::Length,
                                .type = ir::int_type,
                                .operands = {collection},
                                .text = "len(" + terms_[collection].text + ")"});
  return test(Op::Greater, length, known(ir::int_type, 0));
}

std::string Terms::conjunction(const std::vector<TermId>& conditions) const {
  std::vector<std::string> texts;
  texts.reserve(conditions.size());
  for (const TermId condition : conditions)
    texts.push_back(operand_text(condition, conditions.size() > 1 ? Precedence::And : Precedence::Choice));
  return joined(texts, " && ");
}

Precedence Terms::precedence_of(TermId id) const {
  const Term& term = terms_[id];
  if (const Operator* known = operator_of(term.op))
    return known->precedence;
  if (const auto held = made_with(id, ir::held_field); held && program_.types.is_optional(term.type))
    return precedence_of(*held);
  if (term.op == Op::Conditional)
    return Precedence::Choice;
  if (term.op == Op::Fallback)
    return Precedence::Fallback;
  return term.op == Op::Not || term.op == Op::Negate ? Precedence::Prefix : Precedence::Primary;
}

std::string Terms::operand_text(TermId id, Precedence least) const {
  return precedence_of(id) < least ? "(" + terms_[id].text + ")" : terms_[id].text;
}

/// Arithmetic beside `??` needs parentheses.
std::string Terms::fallback_text(TermId optional, TermId otherwise) const {
  return operand_text(optional, Precedence::Prefix) + " ?? " +
         operand_text(otherwise, terms_[otherwise].op == Op::Fallback ? Precedence::Fallback : Precedence::Prefix);
}

/// The source of a call, index or the like, with each operand's text in place of what was written for it.
std::string Terms::spliced(const ir::Expr& expr, const std::vector<TermId>& operands) const {
  std::string text;
  source::Span rest = expr.span;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const source::Span span = program_.exprs[expr.operands[i]].span;
    if (span == expr.span || span.file != rest.file || span.begin < rest.begin || span.end > rest.end)
      continue;
    text.append(sources_.text({rest.file, rest.begin, span.begin})).append(terms_[operands[i]].text);
    rest.begin = span.end;
  }
  return one_line(text.append(sources_.text(rest)));
}

} // namespace devsc::diagram
