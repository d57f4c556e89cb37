#include "devs/natives.h"
#include "evaluate/distribution.h"
#include "evaluate/machine.h"
#include "evaluate/natives.h"
#include "evaluate/parse.h"
#include "evaluate/scalar.h"
#include "evaluate/text.h"
#include "evaluate/variants.h"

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
  if (expr.type == ir::error_type)
    give_up(expr.span, "it has an error");
  if (const std::optional<ir::ExprId> part = expr.op == Op::Constant ? std::nullopt : part_of_constant(program_, expr);
      part && program_.exprs[*part].operands.empty()) // a collection is better shared from the whole
    return evaluate(*part);
  std::array<Value, 2> few; // spares most operations an allocation
  Value::Items many;
  const auto operands = [&]() -> std::span<Value> {
    if (expr.operands.size() > few.size())
      return many = evaluate_all(expr.operands);
    for (std::size_t i = 0; i < expr.operands.size(); ++i)
      few.at(i) = evaluate(expr.operands[i]);
    return std::span(few).first(expr.operands.size());
  };
  // What is worked out from an unknown value is unknown.
  const auto if_known = [&](auto apply) {
    const std::span<const Value> values = operands();
    return std::ranges::all_of(values, &Value::is_known) ? apply(values) : Value();
  };
  using Values = std::span<const Value>;
  using ir::Group;
  switch (ir::group_of(expr.op)) {
  case Group::Integer:
    return Value::of_integer(expr.value);
  case Group::Real:
    return Value::of_real(expr.real);
  case Group::String:
    return Value::of_text(expr.text);
  case Group::Blank:
    return blank(program_.types, expr.type);
  case Group::Constant:
    return constant(static_cast<ir::ConstantId>(expr.value));
  case Group::MakeStruct:
  case Group::MakeList:
    return Value::of_items(evaluate_all(expr.operands));
  case Group::MakeMap:
  case Group::Repeat:
    return make_collection(id, operands());
  case Group::MakeDist:
    return if_known([&](Values values) { return make_distribution(id, values); });
  case Group::Local:
  case Group::Member:
  case Group::Current:
    return variable(expr);
  case Group::Now:
  case Group::Elapsed:
  case Group::Remaining:
    if (!around_.model)
      give_up(expr.span, "it reads the time");
    return expr.op == Op::Now ? around_.now : expr.op == Op::Elapsed ? around_.elapsed : around_.remaining;
  case Group::Bag:
    return if_known([&](Values values) { return bag(id, values); });
  case Group::Bind:
    set_local(expr.value, evaluate(expr.operands[0]));
    return evaluate(expr.operands[1]);
  case Group::Do:
    run(expr.body);
    return evaluate(expr.operands[0]);
  case Group::Field:
    return if_known([&](Values values) { return values[0].items()[expr.value]; });
  case Group::Index:
  case Group::Lookup:
    return if_known([&](Values values) { return element(id, values[0].items(), values[1]); });
  case Group::CheckRange:
  case Group::NonZero:
    return checked(id, evaluate(expr.operands[0]));
  case Group::Arithmetic:
    return if_known([&](Values values) { return calculated(id, values); });
  case Group::Comparison:
    return if_known([&](Values values) { return compared(expr, values[0], values[1]); });
  case Group::Not:
    return if_known([&](Values values) { return Value::of_bool(values[0].integer() == 0); });
  case Group::And:
  case Group::Or:
  case Group::Conditional:
    return choose(expr);
  case Group::Query:
    return if_known([&](Values values) { return query(id, values); });
  case Group::Text:
    return if_known([&](Values values) { return text_of(expr, values[0]); });
  case Group::Parse:
    return if_known([&](Values values) { return parsed(expr, values[0]); });
  case Group::Change:
    return change(id);
  case Group::Call:
  case Group::Draw:
    return call_or_draw(id, evaluate_all(expr.operands));
  case Group::Native:
    return native(id, operands());
  case Group::Service:
    return serve(expr, operands());
  case Group::Component:
  case Group::Subcomponent:
  case Group::ComponentMember:
  case Group::FamilySize:
  case Group::FamilyContains:
  case Group::FamilyKeys:
  case Group::KeptSum:
  case Group::Term:
    give_up(expr.span, "it reads a component");
  case Group::Error:
  case Group::Sugar:
    break;
  }
  give_up(expr.span, "it has an error");
}

Value Machine::constant(ir::ConstantId id) {
  if (!constants_.contains(id))
    constants_.emplace(id, evaluate(program_.constants[id].value));
  return constants_.at(id);
}

Value Machine::variable(const ir::Expr& expr) {
  if (expr.op == Op::Current && !assigned_)
    give_up(expr.span, "it reads a variable");
  if (expr.op == Op::Current)
    assigned_->was_read = true;
  const Value* value = expr.op == Op::Current ? find(*assigned_) : find(Place{&expr});
  return value ? *value : Value();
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

Value Machine::value_or_fail(ir::ExprId id, std::variant<Value, std::string> outcome) const {
  if (auto* rule = std::get_if<std::string>(&outcome))
    fail(id, std::move(*rule));
  return std::get<Value>(std::move(outcome));
}

Value Machine::call_or_draw(ir::ExprId id, Value::Items operands) {
  const ir::Expr& expr = program_.exprs[id];
  if (expr.op == Op::Draw) {
    if (!around_.model)
      give_up(expr.span, "it draws");
    if (!around_.stream || !operands[0].is_known())
      return {};
    return value_or_fail(id, draw_from(expr.type, operands[0], *around_.stream));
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
  return weigh_all(value.items(), span);
}

bool Machine::weigh_all(std::span<const Value> values, source::Span span) {
  return std::ranges::all_of(values, [&](const Value& value) { return weigh(value, span); });
}

std::optional<std::int64_t> value_of_bound(ir::Bound bound, const Value::Items& bounds) {
  if (bound.kind == ir::Bound::Kind::Constant)
    return bound.value;
  if (bound.kind == ir::Bound::Kind::Member && bound.value < std::ssize(bounds) && bounds[bound.value].is_known())
    return bounds[bound.value].integer();
  return std::nullopt;
}

std::optional<std::string> Machine::range_problem(const Value& value, ir::TypeId type_id, const Value::Items& bounds) {
  const ir::Type& type = program_.types[type_id];
  if (value.has_items() && type.kind != ir::TypeKind::Dist) {
    const Nesting nesting(*this, type.origin);
    spend(value.items().size(), type.origin);
    for (std::size_t i = 0; i < value.items().size(); ++i)
      if (type.kind != ir::TypeKind::Struct || is_in_use(type.fields[i], value.items()))
        if (auto problem = range_problem(value.items()[i], item_type(type, i), bounds))
          return problem;
  }
  if (type.kind != ir::TypeKind::Int || !value.is_known())
    return std::nullopt;
  const auto low = value_of_bound(type.low, bounds);
  const auto high = value_of_bound(type.high, bounds);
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
  return Value::of_bool(holds(ir::as<ir::Comparison>(expr.op), compare(a, b)));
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

Value Machine::make_distribution(ir::ExprId id, std::span<const Value> operands) {
  const ir::Expr& expr = program_.exprs[id];
  if (!weigh_all(operands, expr.span))
    return {};
  return value_or_fail(id, evaluate::make_distribution(program_, expr, operands));
}

Value Machine::text_of(const ir::Expr& expr, const Value& value) {
  if (value.is_text())
    return value;
  return weigh(value, expr.span) ? Value::of_text(to_text(program_, value, program_.exprs[expr.operands[0]].type))
                                 : Value();
}

Value Machine::parsed(const ir::Expr& expr, const Value& text) {
  weigh(text, expr.span);
  const std::optional<Value> value = parse(program_, expr.type, text.text());
  if (!value && (!around_.model || around_.stream))
    give_up(expr.span, "it parses a struct, a collection or a distribution");
  return value && !range_problem(*value, expr.type) ? *value : value ? blank(program_.types, expr.type) : Value();
}

Value Machine::native(ir::ExprId id, std::span<const Value> operands) {
  const ir::Expr& expr = program_.exprs[id];
  const bool reads_epoch = devs::natives::signatures.at(expr.value).reads_epoch;
  if (reads_epoch && (!around_.model || around_.stream))
    give_up(expr.span, "it depends on the run's epoch");
  if (reads_epoch || !weigh_all(operands, expr.span))
    return {};
  try {
    Value result = call_native(expr.value, operands);
    check_size(result.is_text() ? std::ssize(result.text()) : 0, expr.span);
    weigh(result, expr.span);
    return result;
  } catch (const devs::natives::Refusal& refusal) {
    fail(id, refusal.what());
  }
}

Value Machine::calculated(ir::ExprId id, std::span<const Value> operands) {
  const ir::Expr& expr = program_.exprs[id];
  if (operands[0].is_text()) {
    const std::size_t size = operands[0].text().size() + operands[1].text().size();
    check_size(static_cast<std::int64_t>(size), expr.span);
    spend(size / 16, expr.span);
    return Value::of_text(operands[0].text() + operands[1].text());
  }
  return value_or_fail(id, calculate(program_, expr, operands));
}

} // namespace devsc::evaluate
