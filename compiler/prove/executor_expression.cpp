#include "devs/natives.h"
#include "evaluate/variants.h"
#include "ir/variants.h"
#include "prove/executor.h"
#include "prove/numbers.h"

namespace devsc::prove {
namespace {

/// A longer constant is known only by its length.
constexpr std::size_t longest_encoded_constant = 64;
constexpr int deepest_checked_collection = 3;

} // namespace

using ir::Op;

std::vector<Symbol> Executor::evaluate_all(const std::vector<ir::ExprId>& ids, std::size_t first) {
  std::vector<Symbol> values;
  for (std::size_t i = first; i < ids.size(); ++i)
    values.push_back(evaluate(ids[i]));
  return values;
}

Symbol& Executor::variable(bool is_member, std::size_t index) {
  std::optional<Symbol>& slot = (is_member ? trail.state.members : trail.state.locals)[index];
  if (slot)
    return *slot;
  const ir::TypeId type = is_member ? model.atomic()->members[index].type : stack_.back().function->locals[index].type;
  // Only code that no execution reaches reads what has no value; anywhere else, no type could be trusted.
  if (trail.state.reach != never)
    throw GiveUp();
  return slot.emplace(symbols.fresh(type));
}

Term Executor::int_member(std::size_t index) { return variable(true, index)[0]; }

Symbol Executor::field_of(const Symbol& structure, ir::TypeId type, std::size_t field) {
  return {structure.begin() + static_cast<std::ptrdiff_t>(symbols.offset(type, field)),
          structure.begin() + static_cast<std::ptrdiff_t>(symbols.offset(type, field + 1))};
}

/// Says nothing of what the symbol's collections hold.
Term Executor::within_bounds(std::span<const Term> symbol, ir::TypeId type) {
  const auto end = [&](ir::Bound bound) {
    return bound.kind == ir::Bound::Kind::Member ? int_member(bound.value) : terms.number(bound.value);
  };
  const ir::Type& shape = program.types[type];
  std::span<const Term> rest = symbol;
  Term all = always;
  if (shape.low.kind != ir::Bound::Kind::None)
    all = terms.at_most(end(shape.low), symbol[0]);
  if (shape.high.kind != ir::Bound::Kind::None)
    all = terms.both(all, terms.at_most(symbol[0], end(shape.high)));
  for (const ir::Field& field : shape.fields) {
    const std::size_t size = symbols.leaves(field.type).size();
    const Term inside = within_bounds(rest.first(size), field.type);
    rest = rest.subspan(size);
    if (inside != always)
      all = terms.both(all, terms.implies(is_in_use(field, symbol), inside));
  }
  return all;
}

Term Executor::is_in_use(const ir::Field& field, std::span<const Term> structure) {
  if (field.variant == ir::every_variant)
    return always;
  const Term tag = structure[ir::tag_field];
  return terms[tag].is_formula ? tag : terms.equal(tag, terms.number(field.variant));
}

/// Each collection is judged by one entry at an unknown position, which may be the worst.
Term Executor::within_ranges(const Symbol& symbol, ir::TypeId known, ir::TypeId wanted, int depth) {
  Term all = within_bounds(symbol, wanted);
  for (std::size_t i = 0; i < symbol.size(); ++i) {
    const Leaf from = symbols.leaves(known)[i];
    const Leaf to = symbols.leaves(wanted)[i];
    if (!to.is_contents || program.types.fits(from.type, to.type))
      continue;
    const Term at = terms.fresh(any_length);
    Term entry = depth < deepest_checked_collection ? always : terms.fresh(std::nullopt);
    const auto judge = [&](const char* family, ir::TypeId part, ir::TypeId wanted_part) {
      const Symbol value = symbols.held(family, part, symbol[i], at);
      entry = terms.both(entry,
                         terms.implies(within_bounds(value, part), within_ranges(value, part, wanted_part, depth + 1)));
    };
    const ir::Type& source = program.types[from.type];
    if (depth < deepest_checked_collection) {
      judge("element", source.element, program.types[to.type].element);
      if (source.kind != ir::TypeKind::List)
        judge("key", source.key, program.types[to.type].key);
    }
    all = terms.both(all, terms.implies(terms.less(at, symbol[i - 1]), entry));
  }
  return all;
}

Symbol Executor::arbitrary(ir::TypeId type) {
  Symbol symbol = symbols.fresh(type);
  trail.assume(within_bounds(symbol, type));
  return symbol;
}

Symbol Executor::choose(const ir::Expr& expr) {
  const Term condition = evaluate(expr.operands[0])[0];
  std::optional<Symbol> then;
  std::optional<Symbol> otherwise;
  const auto run_then = [&] { then = expr.op == Op::Or ? Symbol{always} : evaluate(expr.operands[1]); };
  const auto run_otherwise = [&] { otherwise = expr.op == Op::And ? Symbol{never} : evaluate(expr.operands.back()); };
  branch(condition, run_then, run_otherwise);
  if (then && otherwise)
    return symbols.choice(condition, *then, *otherwise);
  return then ? *then : otherwise.value_or(symbols.fresh(expr.type));
}

Symbol Executor::evaluate(ir::ExprId id) {
  const ir::Expr& expr = program.exprs[id];
  spend();
  const auto operands = [&] { return evaluate_all(expr.operands); };
  using ir::Group;
  switch (ir::group_of(expr.op)) {
  case Group::Integer:
    return symbols.literal(evaluate::Value::of_integer(expr.value), expr.type);
  case Group::Real:
    return symbols.literal(evaluate::Value::of_real(expr.real), expr.type);
  case Group::String:
    return symbols.literal(evaluate::Value::of_text(expr.text), expr.type);
  case Group::Blank:
    return symbols.literal(evaluate::blank(program.types, expr.type), expr.type);
  case Group::Constant:
    return constant(expr);
  case Group::MakeStruct: {
    Symbol structure;
    for (const Symbol& field : operands())
      structure.insert(structure.end(), field.begin(), field.end());
    return structure;
  }
  case Group::MakeList:
  case Group::MakeMap:
  case Group::Repeat:
    return make_collection(expr, operands());
  case Group::MakeDist:
    operands();
    trail.may_fail();
    return symbols.fresh(expr.type);
  case Group::Local:
  case Group::Member:
    return is_hidden(expr) ? arbitrary(expr.type) : variable(expr.op == Op::Member, expr.value);
  case Group::Current:
    return read(*assigned_);
  case Group::Now:
    return {occasion.now};
  case Group::Elapsed:
    return {occasion.elapsed};
  case Group::Remaining:
    return {occasion.remaining};
  case Group::Bag: {
    const Term index = expr.operands.empty() ? terms.number(0) : operands()[0][0];
    if (!expr.operands.empty())
      check_array(id, index, model.inputs[expr.value].size_member);
    return occasion.bag(expr.value, index);
  }
  case Group::Bind: {
    Symbol first = evaluate(expr.operands[0]);
    trail.state.locals[expr.value] = std::move(first);
    return evaluate(expr.operands[1]);
  }
  case Group::Do:
    run(expr.body);
    return evaluate(expr.operands[0]);
  case Group::Field:
  case Group::Index:
  case Group::Lookup: {
    const std::vector<Symbol> sides = operands();
    return part_of(id, sides.front(), sides.back());
  }
  case Group::CheckRange: {
    Symbol value = evaluate(expr.operands[0]);
    trail.check(within_ranges(value, program.exprs[expr.operands[0]].type, expr.type, 0), id);
    return value;
  }
  case Group::NonZero: {
    Symbol divisor = evaluate(expr.operands[0]);
    trail.check(terms.negation(terms.equal(divisor[0], terms.number(0))), id);
    return divisor;
  }
  case Group::Arithmetic:
    return calculate(expr, operands());
  case Group::Comparison: {
    const std::vector<Symbol> sides = operands();
    return {compare(expr, sides[0], sides[1])};
  }
  case Group::Not:
    return {terms.negation(operands()[0][0])};
  case Group::And:
  case Group::Or:
  case Group::Conditional:
    return choose(expr);
  case Group::Query:
    return query(id, operands());
  case Group::Text:
  case Group::Parse:
    operands();
    return arbitrary(expr.type);
  case Group::Draw:
    operands();
    trail.may_fail(); // the arithmetic of a derived distribution
    return symbols.fresh(program.types.kind(expr.type) == ir::TypeKind::Int ? ir::int_type : expr.type);
  case Group::Change:
    return change(id);
  case Group::Call:
    return call(static_cast<ir::FunctionId>(expr.value), operands());
  case Group::Native:
    return native(expr, operands());
  case Group::Service:
  case Group::Component:
  case Group::Subcomponent:
  case Group::ComponentMember:
  case Group::FamilySize:
  case Group::FamilyContains:
  case Group::FamilyKeys:
  case Group::KeptSum:
  case Group::Term:
  case Group::Error:
  case Group::Sugar:
    break;
  }
  throw GiveUp();
}

Symbol Executor::constant(const ir::Expr& expr) {
  const ir::ExprId value = program.constants[static_cast<ir::ConstantId>(expr.value)].value;
  const ir::Expr& literal = program.exprs[value];
  if (literal.op == Op::MakeList && literal.operands.size() > longest_encoded_constant)
    return {terms.number(literal.operands.size()),
            terms.apply("constant", any_int, terms.number(expr.value), terms.number(0))};
  return evaluate(value);
}

Symbol Executor::calculate(const ir::Expr& expr, const std::vector<Symbol>& operands) {
  if (expr.type == ir::string_type)
    return symbols.fresh(expr.type);
  return {encode_arithmetic(program, expr, operands.front()[0], operands.back()[0], terms, symbols, trail)};
}

/// The C library that a simulator meets may round otherwise than the compiler's, so all that is known of a function of
/// reals is that it is one.
Symbol Executor::native(const ir::Expr& expr, const std::vector<Symbol>& operands) {
  const devs::natives::Signature& callee = devs::natives::signatures.at(expr.value);
  if (callee.is_of_reals && operands.size() <= 2)
    return {terms.apply(std::string(callee.name), any_real, operands.front()[0], operands.back()[0])};
  trail.may_fail();
  return symbols.fresh(expr.type);
}

Symbol Executor::change(ir::ExprId id) {
  const ir::Expr& expr = program.exprs[id];
  const Place place = locate(expr.operands[0]);
  const std::vector<Symbol> operands = evaluate_all(expr.operands, 1);
  if (is_hidden(*place.root))
    return arbitrary(expr.type);
  Symbol result;
  change(place, 0, variable(place.root->op == Op::Member, place.root->value),
         [&](Symbol& collection) { result = change_collection(id, collection, operands); });
  return result;
}

Term Executor::compare(const ir::Expr& expr, const Symbol& a, const Symbol& b) {
  const ir::TypeId type = program.exprs[expr.operands[0]].type;
  const auto equal = [&] {
    return ir::compares_tags(program, expr) ? terms.equal(a[ir::tag_field], b[ir::tag_field])
                                            : symbols.equal(type, a, b);
  };
  const auto at_most = [&](const Symbol& low, const Symbol& high) {
    if (type == ir::real_type)
      return symbols.real_at_most(low[0], high[0]);
    if (type == ir::time_type || program.types.kind(type) == ir::TypeKind::Int)
      return terms.at_most(low[0], high[0]);
    return terms.either(symbols.less(type, low, high), symbols.equal(type, low, high));
  };
  switch (ir::as<ir::Comparison>(expr.op)) {
  case ir::Comparison::Equal:
    return equal();
  case ir::Comparison::NotEqual:
    return terms.negation(equal());
  case ir::Comparison::Less:
    return symbols.less(type, a, b);
  case ir::Comparison::Greater:
    return symbols.less(type, b, a);
  case ir::Comparison::LessEqual:
    return at_most(a, b);
  case ir::Comparison::GreaterEqual:
    break;
  }
  return at_most(b, a);
}

} // namespace devsc::prove
