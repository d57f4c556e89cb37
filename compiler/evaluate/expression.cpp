#include "evaluate/distribution.h"
#include "evaluate/machine.h"
#include "evaluate/scalar.h"
#include "evaluate/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace devsc::evaluate {

using ir::Op;

namespace {

/// The literal that a constant, or a fixed part of one, stands for. Going straight to it spares building all of a large
/// table for each use of one entry.
std::optional<ir::ExprId> part_of_constant(const ir::Program& program, const ir::Expr& expr) {
  if (expr.op == Op::Constant)
    return program.constants[static_cast<ir::ConstantId>(expr.value)].value;
  if (expr.op != Op::Field && expr.op != Op::Index)
    return std::nullopt;
  const std::optional<ir::ExprId> whole = part_of_constant(program, program.exprs[expr.operands[0]]);
  const ir::Expr& selector = expr.op == Op::Field ? expr : program.exprs[expr.operands[1]];
  if (!whole || (expr.op == Op::Index && selector.op != Op::Integer))
    return std::nullopt;
  const std::vector<ir::ExprId>& parts = program.exprs[*whole].operands;
  return selector.value >= 0 && selector.value < std::ssize(parts) ? std::optional(parts[selector.value])
                                                                   : std::nullopt;
}

} // namespace

Value::Items Machine::evaluate_all(const std::vector<ir::ExprId>& ids, std::size_t first) {
  Value::Items values;
  values.reserve(ids.size());
  for (std::size_t i = first; i < ids.size(); ++i)
    values.push_back(evaluate(ids[i]));
  return values;
}

Value Machine::evaluate(ir::ExprId id) {
  const ir::Expr& expr = program_.exprs[id];
  const Nesting nesting(*this, expr.span);
  if (expr.op == Op::Error || expr.type == ir::error_type)
    give_up(expr.span, "it has an error");
  if (expr.op <= Op::Constant || (expr.op >= Op::Local && expr.op <= Op::Remaining))
    return read(id);
  if (const std::optional<ir::ExprId> part = part_of_constant(program_, expr);
      part && program_.exprs[*part].operands.empty()) // a collection is better shared from the whole
    return evaluate(*part);
  if (expr.op == Op::And || expr.op == Op::Or || expr.op == Op::Conditional)
    return choose(expr);
  if (ir::changes_place(expr.op))
    return change(id);
  if (expr.op == Op::Bind) {
    set_local(expr.value, evaluate(expr.operands[0]));
    return evaluate(expr.operands[1]);
  }
  if (expr.op == Op::Call || expr.op == Op::Draw)
    return call_or_draw(expr, evaluate_all(expr.operands));
  std::array<Value, 2> few; // spares most operations an allocation
  if (expr.operands.size() > few.size()) {
    Value::Items many = evaluate_all(expr.operands);
    return apply(id, many);
  }
  for (std::size_t i = 0; i < expr.operands.size(); ++i)
    few.at(i) = evaluate(expr.operands[i]);
  return apply(id, std::span(few).first(expr.operands.size()));
}

Value Machine::read(ir::ExprId id) {
  const ir::Expr& expr = program_.exprs[id];
  switch (expr.op) {
  case Op::Integer:
    return Value::of_integer(expr.value);
  case Op::Real:
    return Value::of_real(expr.real);
  case Op::String:
    return Value::of_text(expr.text);
  case Op::Constant:
    if (!constants_.contains(expr.value))
      constants_.emplace(expr.value, evaluate(program_.constants[static_cast<ir::ConstantId>(expr.value)].value));
    return constants_.at(expr.value);
  case Op::Local:
  case Op::Member:
  case Op::Current: {
    if (expr.op == Op::Current && !assigned_)
      give_up(expr.span, "it reads a variable");
    if (expr.op == Op::Current)
      assigned_->was_read = true;
    const Value* value = expr.op == Op::Current ? find(*assigned_) : find(Place{&expr});
    return value ? *value : Value();
  }
  default:
    if (!around_.model)
      give_up(expr.span, "it reads the time");
    if (expr.op == Op::Now)
      return around_.now;
    return expr.op == Op::Elapsed ? around_.elapsed : around_.remaining;
  }
}

Value Machine::choose(const ir::Expr& expr) {
  Value condition = evaluate(expr.operands[0]);
  if (!condition.is_known()) {
    for (std::size_t i = 1; i < expr.operands.size(); ++i)
      forget(ir::footprint(program_, expr.operands[i]));
    return {};
  }
  const bool holds = condition.integer() != 0;
  if (expr.op == Op::Conditional)
    return evaluate(expr.operands[holds ? 1 : 2]);
  if (holds == (expr.op == Op::And))
    return evaluate(expr.operands[1]);
  return condition;
}

Value Machine::call_or_draw(const ir::Expr& expr, Value::Items operands) {
  if (expr.op == Op::Draw) {
    if (!around_.model)
      give_up(expr.span, "it draws");
    if (!around_.stream || !operands[0].is_known())
      return {};
    return draw_from(expr.type, operands[0].items(), *around_.stream);
  }
  const auto callee = static_cast<ir::FunctionId>(expr.value);
  if (!program_.functions[callee].is_extern)
    return call(callee, std::move(operands)).value;
  if (!around_.model || around_.stream)
    give_up(expr.span, "it calls a C function");
  return {};
}

bool Machine::weigh(const Value& value, source::Span span) {
  spend(value.is_text() ? 1 + (value.text().size() / 16) : 1, span);
  if (!value.has_items())
    return value.is_known();
  const Nesting nesting(*this, span);
  return std::ranges::all_of(value.items(), [&](const Value& item) { return weigh(item, span); });
}

std::optional<std::string> Machine::range_problem(const Value& value, ir::TypeId type_id) {
  const ir::Type& type = program_.types[type_id];
  if (value.has_items() && type.kind != ir::TypeKind::Dist) {
    const Nesting nesting(*this, type.origin);
    spend(value.items().size(), type.origin);
    for (std::size_t i = 0; i < value.items().size(); ++i)
      if (auto problem = range_problem(value.items()[i], item_type(type, i)))
        return problem;
  }
  if (type.kind != ir::TypeKind::Int || !value.is_known())
    return std::nullopt;
  const auto end = [&](ir::Bound bound) -> std::optional<std::int64_t> {
    if (bound.kind == ir::Bound::Kind::Constant)
      return bound.value;
    if (bound.kind == ir::Bound::Kind::Member && around_.model && around_.members[bound.value].is_known())
      return around_.members[bound.value].integer();
    return std::nullopt;
  };
  const auto low = end(type.low);
  const auto high = end(type.high);
  if (value.integer() >= low.value_or(INT64_MIN) && value.integer() <= high.value_or(INT64_MAX))
    return std::nullopt;
  const auto shown = [](std::optional<std::int64_t> bound) { return bound ? std::to_string(*bound) : ""; };
  return fmt::format("{} is outside the range {}..{}", value.integer(), shown(low), shown(high));
}

Value Machine::checked(ir::ExprId id, Value value) {
  const ir::Expr& expr = program_.exprs[id];
  if (expr.op == Op::NonZero) {
    if (value.is_known() && value.integer() == 0)
      fail(id, "division by zero");
  } else if (const auto problem = range_problem(value, expr.type)) {
    fail(id, expr.text.empty() ? *problem : fmt::format("{} of {}", *problem, expr.text));
  }
  return value;
}

Value Machine::compared(const ir::Expr& expr, const Value& a, const Value& b) {
  if (!weigh(a, expr.span) || !weigh(b, expr.span))
    return {};
  const std::partial_ordering order = compare(a, b);
  switch (expr.op) {
  case Op::Equal:
    return Value::of_bool(order == 0);
  case Op::NotEqual:
    return Value::of_bool(order != 0);
  case Op::Less:
    return Value::of_bool(order < 0);
  case Op::LessEqual:
    return Value::of_bool(order <= 0);
  case Op::Greater:
    return Value::of_bool(order > 0);
  default:
    return Value::of_bool(order >= 0);
  }
}

Value Machine::bag(ir::ExprId id, std::span<const Value> operands) {
  const ir::Expr& expr = program_.exprs[id];
  if (!around_.model)
    give_up(expr.span, "it reads a port");
  const ir::Port& port = around_.model->inputs[expr.value];
  if (const auto problem = port.is_array ? array_problem(operands[0], port.size_member, port.name) : std::nullopt)
    fail(id, *problem);
  Value::Items values;
  for (const Message& message : around_.bag)
    if (message.port == expr.value && (!port.is_array || message.index == operands[0].integer()))
      values.push_back(message.value);
  return Value::of_items(std::move(values));
}

Value Machine::apply(ir::ExprId id, std::span<Value> operands) {
  const ir::Expr& expr = program_.exprs[id];
  if (expr.op >= Op::Component)
    give_up(expr.span, "it reads a component");
  if (expr.op == Op::MakeStruct || expr.op == Op::MakeList)
    return Value::of_items({std::move_iterator(operands.begin()), std::move_iterator(operands.end())});
  if (expr.op == Op::MakeMap || expr.op == Op::Repeat)
    return make_collection(id, operands);
  if (expr.op == Op::CheckRange || expr.op == Op::NonZero)
    return checked(id, std::move(operands[0]));
  if (expr.op >= Op::Equal && expr.op <= Op::GreaterEqual)
    return compared(expr, operands[0], operands[1]);
  if (!std::ranges::all_of(operands, &Value::is_known))
    return {};

  switch (expr.op) {
  case Op::MakeDist: {
    if (!weigh(operands[0], expr.span))
      return {};
    Value::Items parts{Value::of_integer(expr.value)};
    parts.insert(parts.end(), operands.begin(), operands.end());
    if (const char* problem = distribution_problem(program_.types[expr.type].element, parts))
      fail(id, problem);
    return Value::of_items(std::move(parts));
  }
  case Op::Bag:
    return bag(id, operands);
  case Op::Field:
    return operands[0].items()[expr.value];
  case Op::Not:
    return Value::of_bool(operands[0].integer() == 0);
  case Op::Text:
    if (operands[0].is_text() || !weigh(operands[0], expr.span))
      return operands[0].is_text() ? operands[0] : Value();
    return Value::of_text(to_text(program_, operands[0], program_.exprs[expr.operands[0]].type));
  default:
    break;
  }
  if (expr.op < Op::ToReal || expr.op > Op::ShiftRight)
    return query(id, operands);
  if (operands[0].is_text()) {
    const std::size_t size = operands[0].text().size() + operands[1].text().size();
    check_size(static_cast<std::int64_t>(size), expr.span);
    spend(size / 16, expr.span);
    return Value::of_text(operands[0].text() + operands[1].text());
  }
  auto result = calculate(program_, expr, operands);
  if (const auto* rule = std::get_if<std::string>(&result))
    fail(id, *rule);
  return std::get<Value>(std::move(result));
}

} // namespace devsc::evaluate
