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
  std::optional<Symbol>& slot = (is_member ? path.state.members : path.state.locals)[index];
  if (slot)
    return *slot;
  const ir::TypeId type = is_member ? model.atomic()->members[index].type : stack_.back().function->locals[index].type;
  // Only code that no execution reaches reads what has no value; anywhere else, no type could be trusted.
  if (path.state.reach != never)
    throw GiveUp();
  return slot.emplace(symbols.fresh(type));
}

Term Executor::int_member(std::size_t index) { return variable(true, index)[0]; }

Symbol Executor::field_of(const Symbol& structure, ir::TypeId type, std::size_t field) {
  return {structure.begin() + static_cast<std::ptrdiff_t>(symbols.offset(type, field)),
          structure.begin() + static_cast<std::ptrdiff_t>(symbols.offset(type, field + 1))};
}

/// Says nothing of what the symbol's collections hold.
Term Executor::within_bounds(const Symbol& symbol, ir::TypeId type) {
  const auto end = [&](ir::Bound bound) {
    return bound.kind == ir::Bound::Kind::Member ? int_member(bound.value) : terms.number(bound.value);
  };
  Term all = always;
  for (std::size_t i = 0; i < symbol.size(); ++i) {
    const ir::Type& leaf = program.types[symbols.leaves(type)[i].type];
    if (leaf.low.kind != ir::Bound::Kind::None)
      all = terms.both(all, terms.at_most(end(leaf.low), symbol[i]));
    if (leaf.high.kind != ir::Bound::Kind::None)
      all = terms.both(all, terms.at_most(symbol[i], end(leaf.high)));
  }
  return all;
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
  path.assume(within_bounds(symbol, type));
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
  switch (expr.op) {
  case Op::Integer:
    return symbols.literal(evaluate::Value::of_integer(expr.value), expr.type);
  case Op::Real:
    return symbols.literal(evaluate::Value::of_real(expr.real), expr.type);
  case Op::String:
    return symbols.literal(evaluate::Value::of_text(expr.text), expr.type);
  case Op::Constant: {
    const ir::ExprId value = program.constants[static_cast<ir::ConstantId>(expr.value)].value;
    const ir::Expr& literal = program.exprs[value];
    if (literal.op == Op::MakeList && literal.operands.size() > longest_encoded_constant)
      return {terms.number(literal.operands.size()),
              terms.apply("constant", any_int, terms.number(expr.value), terms.number(0))};
    return evaluate(value);
  }
  case Op::Local:
  case Op::Member:
    return variable(expr.op == Op::Member, expr.value);
  case Op::Current:
    return read(*assigned_);
  case Op::Now:
    return {occasion.now};
  case Op::Elapsed:
    return {occasion.elapsed};
  case Op::Remaining:
    return {occasion.remaining};
  case Op::Bind: {
    Symbol first = evaluate(expr.operands[0]);
    path.state.locals[expr.value] = std::move(first);
    return evaluate(expr.operands[1]);
  }
  case Op::And:
  case Op::Or:
  case Op::Conditional:
    return choose(expr);
  default:
    break;
  }
  if (!ir::changes_place(expr.op))
    return apply(id, evaluate_all(expr.operands));
  const Place place = locate(expr.operands[0]);
  const std::vector<Symbol> operands = evaluate_all(expr.operands, 1);
  Symbol result;
  change(place, 0, variable(place.root->op == Op::Member, place.root->value),
         [&](Symbol& collection) { result = change_collection(id, collection, operands); });
  return result;
}

Term Executor::compare(const ir::Expr& expr, const Symbol& a, const Symbol& b) {
  const ir::TypeId type = program.exprs[expr.operands[0]].type;
  if (expr.op == Op::Equal || expr.op == Op::NotEqual)
    return expr.op == Op::Equal ? symbols.equal(type, a, b) : terms.negation(symbols.equal(type, a, b));
  const bool ascending = expr.op == Op::Less || expr.op == Op::LessEqual;
  const Symbol& low = ascending ? a : b;
  const Symbol& high = ascending ? b : a;
  if (expr.op == Op::Less || expr.op == Op::Greater)
    return symbols.less(type, low, high);
  if (type == ir::real_type)
    return symbols.real_at_most(low[0], high[0]);
  if (type == ir::time_type || program.types.kind(type) == ir::TypeKind::Int)
    return terms.at_most(low[0], high[0]);
  return terms.either(symbols.less(type, low, high), symbols.equal(type, low, high));
}

Symbol Executor::apply(ir::ExprId id, const std::vector<Symbol>& operands) {
  const ir::Expr& expr = program.exprs[id];
  switch (expr.op) {
  case Op::MakeStruct: {
    Symbol structure;
    for (const Symbol& field : operands)
      structure.insert(structure.end(), field.begin(), field.end());
    return structure;
  }
  case Op::MakeList:
  case Op::MakeMap:
  case Op::Repeat:
    return make_collection(expr, operands);
  case Op::MakeDist:
    path.may_fail();
    return symbols.fresh(expr.type);
  case Op::Draw:
    return symbols.fresh(program.types.kind(expr.type) == ir::TypeKind::Int ? ir::int_type : expr.type);
  case Op::Bag:
    if (!operands.empty())
      check_array(id, operands[0][0], model.inputs[expr.value].size_member);
    return occasion.bag(expr.value, operands.empty() ? terms.number(0) : operands[0][0]);
  case Op::Field:
  case Op::Index:
  case Op::Lookup:
    return part_of(id, operands.front(), operands.back());
  case Op::CheckRange:
    path.check(within_ranges(operands[0], program.exprs[expr.operands[0]].type, expr.type, 0), id);
    return operands[0];
  case Op::NonZero:
    path.check(terms.negation(terms.equal(operands[0][0], terms.number(0))), id);
    return operands[0];
  case Op::Not:
    return {terms.negation(operands[0][0])};
  case Op::Call:
    return call(static_cast<ir::FunctionId>(expr.value), operands);
  default:
    break;
  }
  if (expr.type == ir::string_type && (expr.op == Op::Add || expr.op == Op::Text))
    return symbols.fresh(expr.type);
  if (expr.op >= Op::ToReal && expr.op <= Op::ShiftRight)
    return {encode_arithmetic(program, expr, operands.front()[0], operands.back()[0], terms, symbols, path)};
  if (expr.op >= Op::Equal && expr.op <= Op::GreaterEqual)
    return {compare(expr, operands[0], operands[1])};
  return query(id, operands);
}

} // namespace devsc::prove
