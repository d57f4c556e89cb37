#include "prove/executor.h"

#include <algorithm>
#include <utility>

namespace devsc::prove {

using ir::Op;
using ir::TypeKind;

/// The family "element" and "key" go by position, and "value" by a map's key.
Symbol Executor::held(const char* family, ir::TypeId type, const Symbol& collection, Term at) {
  Symbol value = symbols.held(family, type, collection[1], at);
  trail.assume(within_bounds(value, type));
  return value;
}

Symbol Executor::list_of(const std::vector<Symbol>& elements, ir::TypeId element_type) {
  const Term contents = terms.fresh(any_int);
  for (std::size_t i = 0; i < elements.size(); ++i)
    trail.assume(symbols.identical(symbols.held("element", element_type, contents, terms.number(i)), elements[i]));
  return {terms.number(elements.size()), contents};
}

Symbol Executor::part_of(ir::ExprId id, const Symbol& whole, const Symbol& key) {
  const ir::Expr& expr = program.exprs[id];
  const ir::TypeId type = program.exprs[expr.operands[0]].type;
  if (expr.op == Op::Field)
    return field_of(whole, type, expr.value);
  const ir::TypeId element = program.types[type].element;
  if (expr.op != Op::Lookup) {
    trail.check(terms.both(terms.at_most(terms.number(0), key[0]), terms.less(key[0], whole[0])), id);
    return held("element", element, whole, key[0]);
  }
  trail.may_fail();
  trail.assume(terms.less(terms.number(0), whole[0]));
  return key.size() == 1 && !terms[key[0]].is_formula ? held("value", element, whole, key[0]) : arbitrary(element);
}

Executor::Place Executor::locate(ir::ExprId id) {
  const ir::Expr& expr = program.exprs[id];
  if (expr.op == Op::Local || expr.op == Op::Member)
    return {&expr};
  Place place = locate(expr.operands[0]);
  place.steps.emplace_back(id, expr.op == Op::Field ? Symbol() : evaluate(expr.operands[1]));
  return place;
}

Symbol Executor::read(const Place& place) {
  Symbol value = variable(place.root->op == Op::Member, place.root->value);
  for (const auto& [id, key] : place.steps)
    value = part_of(id, value, key);
  return value;
}

/// Applies the action to the part of `whole` that the place's steps from `step` on lead to.
void Executor::change(const Place& place, std::size_t step, Symbol& whole, const Change& action) {
  if (step == place.steps.size()) {
    action(whole);
    return;
  }
  const auto& [id, key] = place.steps[step];
  const ir::Expr& expr = program.exprs[id];
  const ir::TypeId type = program.exprs[expr.operands[0]].type;
  Symbol part = part_of(id, whole, key);
  change(place, step + 1, part, action);
  if (expr.op == Op::Field) {
    std::ranges::copy(part, whole.begin() + static_cast<std::ptrdiff_t>(symbols.offset(type, expr.value)));
    return;
  }
  whole[1] = terms.fresh(any_int);
  if (expr.op == Op::Index)
    trail.assume(symbols.identical(symbols.held("element", program.types[type].element, whole[1], key[0]), part));
}

void Executor::assign(const ir::Stmt& stmt) {
  Place place = locate(stmt.operands[0]);
  const Place* outer = std::exchange(assigned_, &place);
  const Symbol value = evaluate(stmt.operands[1]);
  assigned_ = outer;

  if (is_hidden(*place.root))
    return;
  const bool is_member = place.root->op == Op::Member;
  if (place.steps.empty()) {
    (is_member ? trail.state.members : trail.state.locals)[place.root->value] = value;
  } else if (program.exprs[stmt.operands[0]].op != Op::Lookup) {
    change(place, 0, variable(is_member, place.root->value), [&](Symbol& part) { part = value; });
  } else {
    place.steps.pop_back();
    trail.may_fail();
    change(place, 0, variable(is_member, place.root->value), [&](Symbol& map) {
      const Term before =
          std::exchange(map, symbols.fresh(program.exprs[program.exprs[stmt.operands[0]].operands[0]].type))[0];
      trail.assume(terms.both(terms.less(terms.number(0), map[0]),
                              terms.between(before, map[0], terms.add(before, terms.number(1)))));
    });
  }
}

void Executor::havoc_place(ir::ExprId place) {
  std::vector<const ir::Expr*> steps{&program.exprs[place]};
  while (steps.back()->op != Op::Local && steps.back()->op != Op::Member)
    steps.push_back(&program.exprs[steps.back()->operands[0]]);
  const ir::Expr& root = *steps.back();
  steps.pop_back();
  std::optional<Symbol>& slot = (root.op == Op::Member ? trail.state.members : trail.state.locals)[root.value];
  if (!slot)
    return;

  ir::TypeId type = root.type;
  std::size_t offset = 0;
  for (; !steps.empty() && steps.back()->op == Op::Field; steps.pop_back()) {
    offset += symbols.offset(type, steps.back()->value);
    type = steps.back()->type;
  }
  // Changing an element leaves the length of a list alone.
  if (!steps.empty() && steps.back()->op == Op::Index)
    (*slot)[offset + 1] = terms.fresh(any_int);
  else
    std::ranges::copy(arbitrary(type), slot->begin() + static_cast<std::ptrdiff_t>(offset));
}

void Executor::havoc_reals(std::uint32_t member) {
  std::optional<Symbol>& slot = trail.state.members[member];
  if (slot && model.atomic()->members[member].type == ir::real_type)
    slot = arbitrary(ir::real_type);
  else if (slot)
    (*slot)[1] = terms.fresh(any_int);
}

Symbol Executor::make_collection(const ir::Expr& expr, const std::vector<Symbol>& operands) {
  if (expr.op == Op::MakeList)
    return list_of(operands, program.types[expr.type].element);
  trail.may_fail();
  if (expr.op == Op::Repeat) {
    const Term length = terms.choice(terms.at_most(terms.number(0), operands[1][0]), operands[1][0], terms.number(0));
    return {length, terms.fresh(any_int)};
  }
  const auto pairs = static_cast<Wide>(operands.size() / 2);
  const bool keeps_all = program.types.kind(expr.type) == TypeKind::Heap;
  return {terms.fresh(Interval{keeps_all ? pairs : std::min<Wide>(pairs, 1), pairs}), terms.fresh(any_int)};
}

Symbol Executor::query(ir::ExprId id, const std::vector<Symbol>& operands) {
  const ir::Expr& expr = program.exprs[id];
  const ir::Type& type = program.types[program.exprs[expr.operands[0]].type];
  const Symbol& collection = operands[0];
  const Term zero = terms.number(0);
  const Term holds_any = terms.less(zero, collection[0]);
  switch (ir::as<ir::Query>(expr.op)) {
  case ir::Query::Length:
    return {is_collection(type.kind) ? collection[0] : terms.apply("characters", any_length, collection[0], zero)};
  case ir::Query::Contains: {
    if (type.kind == TypeKind::Map)
      trail.may_fail();
    const bool is_simple = operands[1].size() == 1 && !terms[operands[1][0]].is_formula;
    return {terms.both(holds_any, is_simple ? terms.apply("contains", std::nullopt, collection[1], operands[1][0])
                                            : terms.fresh(std::nullopt))};
  }
  case ir::Query::Top:
  case ir::Query::FirstKey:
    break;
  }
  trail.check(holds_any, id);
  return expr.op == Op::Top ? held("element", type.element, collection, zero) : held("key", type.key, collection, zero);
}

Symbol Executor::change_collection(ir::ExprId id, Symbol& collection, const std::vector<Symbol>& operands) {
  const ir::Expr& expr = program.exprs[id];
  const ir::Type& type = program.types[program.exprs[expr.operands[0]].type];
  const Symbol before = collection;
  const Term zero = terms.number(0);
  const Term length = before[0];
  collection = {zero, terms.fresh(any_int)};
  switch (ir::as<ir::Change>(expr.op)) {
  case ir::Change::Clear:
    return {zero};
  case ir::Change::PopFront:
  case ir::Change::PopBack:
  case ir::Change::Remove:
    break;
  case ir::Change::Push:
  case ir::Change::Insert:
    const Term at = expr.op == Op::Insert ? operands[0][0] : length;
    if (expr.op == Op::Insert)
      trail.check(terms.between(zero, at, length), id);
    collection[0] = terms.add(length, terms.number(1));
    trail.assume(terms.at_most(collection[0], terms.number(any_length.high))); // memory ends long before
    if (type.kind == TypeKind::List)
      trail.assume(symbols.identical(symbols.held("element", type.element, collection[1], at), operands.back()));
    else
      trail.may_fail();
    return {zero};
  }

  collection[0] = terms.subtract(length, terms.number(1));
  if (expr.op == Op::Remove && type.kind == TypeKind::List)
    return part_of(id, before, operands[0]);
  if (expr.op == Op::Remove) {
    trail.may_fail();
    trail.assume(terms.less(zero, length));
    return arbitrary(type.element);
  }
  trail.check(terms.less(zero, length), id);
  return held("element", type.element, before, expr.op == Op::PopBack ? collection[0] : zero);
}

} // namespace devsc::prove
