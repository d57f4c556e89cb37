#include "evaluate/machine.h"

#include <fmt/core.h>

#include <utility>

namespace devsc::evaluate {

using ir::StmtKind;

void Machine::fail(ir::ExprId id, std::string rule) const {
  throw Abort{Fault{.span = program_.exprs[id].span, .rule = std::move(rule), .expr = id}};
}

void Machine::fail(ir::StmtId id, std::string rule) const {
  throw Abort{Fault{.span = program_.stmts[id].span, .rule = std::move(rule), .stmt = id}};
}

void Machine::give_up(source::Span span, std::string reason, bool exhausted) {
  throw Abort{NotConstant{span, std::move(reason), exhausted}};
}

void Machine::spend(std::size_t fuel, source::Span span) {
  fuel_ -= static_cast<std::int64_t>(fuel);
  if (fuel_ < 0)
    give_up(span, "it takes too many steps", true);
}

void Machine::set_local(std::size_t index, Value value) {
  if (index >= frame_.locals.size())
    frame_.locals.resize(index + 1);
  frame_.locals[index] = std::move(value);
}

const Value* Machine::local(std::size_t index) const {
  return index < frame_.locals.size() && frame_.locals[index] ? &*frame_.locals[index] : nullptr;
}

void Machine::forget(const ir::Footprint& footprint) {
  for (const ir::ExprId place : footprint.changed_places) {
    const ir::Expr& root = ir::root_of(program_, place);
    if (root.op == ir::Op::Member)
      around_.members[root.value] = Value();
    else
      set_local(root.value, Value());
  }
  if (footprint.statements.contains(StmtKind::SetElapsed))
    around_.elapsed = Value();
}

Flow Machine::skip(ir::StmtId id) {
  const ir::Stmt& stmt = program_.stmts[id];
  const ir::Footprint footprint = ir::footprint(program_, ir::Block{id});
  spend(100, stmt.span);
  forget(footprint);
  const auto has = [&](StmtKind kind) { return footprint.own_statements.contains(kind); };
  if (has(StmtKind::Return) || has(StmtKind::Keep))
    return Flow::MaybeReturn;
  return stmt.kind == StmtKind::If && (has(StmtKind::Break) || has(StmtKind::Continue)) ? Flow::MaybeJump : Flow::Next;
}

Machine::Returned Machine::call(ir::FunctionId id, std::vector<Value> arguments) {
  const ir::Function& function = program_.functions[id];
  Frame caller = std::exchange(frame_, {});
  frame_.locals.resize(function.locals.size());
  for (std::size_t i = 0; i < arguments.size(); ++i)
    set_local(i, std::move(arguments[i]));
  const Flow flow = run(function.body);
  if (flow == Flow::MaybeReturn || flow == Flow::MaybeJump)
    forget(ir::footprint(program_, function.body));
  Value result = std::move(frame_.result);
  frame_ = std::move(caller);
  if (function.result == ir::signal_type)
    return {Value::of_integer(0), flow};
  if (flow == Flow::Next)
    give_up(function.span, fmt::format("`{}` ends without a result", function.name));
  return {std::move(result), flow};
}

Flow Machine::run(const ir::Block& block) {
  for (const ir::StmtId id : block)
    if (const Flow flow = run(id); flow != Flow::Next)
      return flow;
  return Flow::Next;
}

Flow Machine::run(ir::StmtId id) {
  const ir::Stmt& stmt = program_.stmts[id];
  const Nesting nesting(*this, stmt.span);
  switch (stmt.kind) {
  case StmtKind::Declare:
    set_local(stmt.value, evaluate(stmt.operands[0]));
    return Flow::Next;
  case StmtKind::Assign:
    return assign(stmt);
  case StmtKind::If: {
    const Value condition = evaluate(stmt.operands[0]);
    if (!condition.is_known())
      return skip(id);
    return run(condition.integer() != 0 ? stmt.body : stmt.otherwise);
  }
  case StmtKind::While:
  case StmtKind::ForBelow:
  case StmtKind::ForUpTo:
  case StmtKind::ForEach:
    return run_loop(id);
  case StmtKind::Break:
    return Flow::Break;
  case StmtKind::Continue:
    return Flow::Continue;
  case StmtKind::Return:
    if (!stmt.operands.empty())
      frame_.result = evaluate(stmt.operands[0]);
    return Flow::Return;
  case StmtKind::Keep:
    return Flow::Keep;
  case StmtKind::Assume:
    return Flow::Next;
  case StmtKind::Act:
    give_up(stmt.span, "it is part of a process");
  case StmtKind::Evaluate:
    evaluate(stmt.operands[0]);
    return Flow::Next;
  case StmtKind::Illegal:
  case StmtKind::Require:
    return check(id);
  case StmtKind::Print:
    action_operands(stmt);
    return Flow::Next;
  case StmtKind::Stop:
    action_operands(stmt);
    around_.stopped = true;
    return Flow::Next;
  case StmtKind::SetElapsed:
    around_.elapsed = action_operands(stmt)[0];
    return Flow::Next;
  case StmtKind::Emit:
    return emit(id);
  case StmtKind::Record: {
    const Value::Items operands = action_operands(stmt);
    check_array(id, around_.model->atomic()->tallies[stmt.value], operands);
    return Flow::Next;
  }
  case StmtKind::SizePort:
  case StmtKind::SetBound:
  case StmtKind::Component:
  case StmtKind::Couple:
  case StmtKind::CoupleEach:
  case StmtKind::New:
  case StmtKind::Select:
  case StmtKind::Invariant:
  case StmtKind::Watch:
    break;
  }
  if (!around_.add_structure)
    give_up(stmt.span, "it builds a network");
  around_.add_structure(stmt);
  return Flow::Next;
}

Flow Machine::assign(const ir::Stmt& stmt) {
  Place place = locate(stmt.operands[0]);
  Place* outer = std::exchange(assigned_, &place);
  Value value = evaluate(stmt.operands[1]);
  assigned_ = outer;
  if (place.root->op == ir::Op::Member && !place.was_read && place.root->value < std::ssize(around_.assigned))
    around_.assigned[place.root->value] = true;
  if (Value* target = find(place, true))
    *target = std::move(value);
  return Flow::Next;
}

std::optional<std::string> Machine::array_problem(const Value& index, std::uint32_t size_member,
                                                  const std::string& name) const {
  const Value& size = around_.members[size_member];
  if (!index.is_known() || !size.is_known() || (index.integer() >= 0 && index.integer() < size.integer()))
    return std::nullopt;
  return fmt::format("index {} is outside `{}`, whose size is {}", index.integer(), name, size.integer());
}

template <class Array>
void Machine::check_array(ir::StmtId id, const Array& array, const Value::Items& operands) const {
  if (const auto problem = array.is_array ? array_problem(operands[0], array.size_member, array.name) : std::nullopt)
    fail(id, *problem);
}

Flow Machine::check(ir::StmtId id) {
  const ir::Stmt& stmt = program_.stmts[id];
  const Value operand = evaluate(stmt.operands[0]);
  if (stmt.kind == StmtKind::Illegal)
    fail(id, operand.is_known() ? "illegal: " + operand.text() : "an `illegal` statement is reached");
  if (operand.is_known() && operand.integer() == 0)
    fail(id, "this `requires` does not hold");
  return Flow::Next;
}

/// For a statement that only a running model can carry out.
Value::Items Machine::action_operands(const ir::Stmt& stmt) {
  Value::Items operands = evaluate_all(stmt.operands);
  if (!around_.model)
    give_up(stmt.span, stmt.kind == StmtKind::Print ? "it prints" : "it acts on a running model");
  return operands;
}

Flow Machine::emit(ir::StmtId id) {
  const ir::Stmt& stmt = program_.stmts[id];
  const Value::Items operands = action_operands(stmt);
  const ir::Port& port = around_.model->outputs[stmt.value];
  check_array(id, port, operands);
  around_.sent.push_back({stmt.value, port.is_array && operands[0].is_known() ? operands[0].integer() : 0,
                          port.type == ir::signal_type ? Value::of_integer(0) : operands.back()});
  return Flow::Next;
}

/// `advance` readies the next round, and says whether there is one.
Flow Machine::repeat(ir::StmtId id, const std::function<Value()>& advance) {
  const ir::Stmt& stmt = program_.stmts[id];
  while (true) {
    spend(1, stmt.span);
    const Value more = advance();
    if (!more.is_known())
      return skip(id);
    const Flow flow = more.integer() != 0 ? run(stmt.body) : Flow::Break;
    if (flow == Flow::MaybeJump)
      return skip(id);
    if (flow != Flow::Next && flow != Flow::Continue)
      return flow == Flow::Break ? Flow::Next : flow;
  }
}

Flow Machine::run_loop(ir::StmtId id) {
  const ir::Stmt& stmt = program_.stmts[id];
  if (stmt.kind == StmtKind::While)
    return repeat(id, [&] { return evaluate(stmt.operands[0]); });

  const Value::Items operands = evaluate_all(stmt.operands);
  if (!operands.front().is_known() || !operands.back().is_known())
    return skip(id);
  std::int64_t round = 0;
  if (stmt.kind != StmtKind::ForEach) {
    return repeat(id, [&] {
      const devs::Outcome next = devs::int_add(operands[0].integer(), round++);
      const std::int64_t high = operands[1].integer();
      set_local(stmt.value, Value::of_integer(next.value));
      return Value::of_bool(next.trouble == devs::Trouble::None &&
                            (stmt.kind == StmtKind::ForUpTo ? next.value <= high : next.value < high));
    });
  }
  const Value::Items& items = operands[0].items();
  const bool is_list = program_.types.kind(program_.exprs[stmt.operands[0]].type) == ir::TypeKind::List;
  return repeat(id, [&] {
    const std::size_t at = round++ * (is_list ? 1 : 2);
    if (at >= items.size())
      return Value::of_bool(false);
    set_local(stmt.value, items[at]);
    if (stmt.second)
      set_local(*stmt.second, items[at + 1]);
    return Value::of_bool(true);
  });
}

} // namespace devsc::evaluate
