#include "base/unicode.h"
#include "evaluate/machine.h"
#include "evaluate/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace devsc::evaluate {
namespace {

/// Where in `pairs` the first key lies that is above `key`, or with `or_equal` the first that is not below it.
std::size_t position_of_key(const Value::Items& pairs, const Value& key, bool or_equal) {
  std::size_t low = 0;
  std::size_t high = pairs.size() / 2;
  while (low < high) {
    const std::size_t middle = (low + high) / 2;
    const std::partial_ordering order = compare(pairs[2 * middle], key);
    if (order > 0 || (or_equal && order == 0))
      high = middle;
    else
      low = middle + 1;
  }
  return 2 * low;
}

bool holds_key_at(const Value::Items& pairs, std::size_t at, const Value& key) {
  return at < pairs.size() && compare(pairs[at], key) == 0;
}

bool holds_nan(const Value& value) {
  if (value.has_items())
    return std::ranges::any_of(value.items(), holds_nan);
  return value.is_real() && __builtin_isnan(value.real());
}

Value erase_items(Value::Items& items, std::size_t at, std::size_t count) {
  const auto first = items.begin() + static_cast<std::ptrdiff_t>(at);
  Value last = std::move(items[at + count - 1]);
  items.erase(first, first + static_cast<std::ptrdiff_t>(count));
  return last;
}

constexpr const char* nan_key_rule = "a key may not be NaN";
constexpr const char* empty_rule = "nothing can be taken from an empty collection";
/// How many items can be moved for one unit of fuel.
constexpr std::size_t moves_per_fuel = 16;

} // namespace

using ir::Op;
using ir::TypeKind;

void Machine::check_size(std::int64_t size, source::Span span) {
  if (size > limits_.size)
    give_up(span, "its value is too large", true);
}

Value::Items& Machine::own(Value& collection, source::Span span) {
  if (collection.shares_items())
    spend(collection.items().size(), span);
  return collection.own_items();
}

std::size_t Machine::checked_index(ir::ExprId id, const Value& index, std::size_t length, bool may_be_length) const {
  if (index.integer() < 0 || static_cast<std::size_t>(index.integer()) >= length + (may_be_length ? 1 : 0))
    fail(id, fmt::format("index {} is outside a list of length {}", index.integer(), length));
  return index.integer();
}

std::size_t Machine::checked_key(ir::ExprId id, const Value::Items& pairs, const Value& key) const {
  const std::size_t at = position_of_key(pairs, key, true);
  if (!holds_key_at(pairs, at, key))
    fail(id, "the map has no key " + to_text(program_, key, program_.exprs[program_.exprs[id].operands[1]].type));
  return at;
}

void Machine::add_pair(ir::ExprId id, bool is_heap, Value::Items& pairs, Value key, Value value) {
  if (holds_nan(key))
    fail(id, nan_key_rule);
  const std::size_t at = position_of_key(pairs, key, !is_heap);
  if (!is_heap && holds_key_at(pairs, at, key)) {
    pairs[at + 1] = std::move(value);
    return;
  }
  check_size(static_cast<std::int64_t>(pairs.size() / 2) + 1, program_.exprs[id].span);
  spend((pairs.size() - at) / moves_per_fuel, program_.exprs[id].span);
  pairs.insert(pairs.begin() + static_cast<std::ptrdiff_t>(at), {std::move(key), std::move(value)});
}

Machine::Place Machine::locate(ir::ExprId id) {
  const ir::Expr& expr = program_.exprs[id];
  if (expr.op == Op::Local || expr.op == Op::Member)
    return {&expr};
  if (expr.op != Op::Field && expr.op != Op::Index && expr.op != Op::Lookup)
    give_up(expr.span, "it has an error");
  Place place = locate(expr.operands[0]);
  place.steps.emplace_back(id, expr.op == Op::Field ? Value::of_integer(expr.value) : evaluate(expr.operands[1]));
  return place;
}

/// Gives null if the place lies within something unknown, which an unknown index makes of its collection.
Value* Machine::find(const Place& place, bool may_add) {
  const auto index = static_cast<std::size_t>(place.root->value);
  const bool is_member = place.root->op == Op::Member;
  if (is_member ? !around_.model : index >= frame_.locals.size() || !frame_.locals[index])
    give_up(place.root->span, is_member ? "it reads a parameter or field" : "it reads a variable or parameter");
  Value* value = is_member ? &around_.members[index] : &*frame_.locals[index];
  for (const auto& step : place.steps) {
    const auto& [id, key] = step;
    const ir::Expr& expr = program_.exprs[id];
    if (!weigh(key, expr.span))
      *value = Value();
    if (!value->is_known())
      return nullptr;
    Value::Items& items = own(*value, expr.span);
    if (expr.op == Op::Lookup && may_add && &step == &place.steps.back())
      add_pair(id, false, items, key, Value());
    value = &items[expr.op == Op::Lookup ? checked_key(id, items, key) + 1 : checked_index(id, key, items.size())];
  }
  return value;
}

Value Machine::make_collection(ir::ExprId id, std::span<const Value> operands) {
  const ir::Expr& expr = program_.exprs[id];
  if (expr.op == Op::Repeat) {
    if (!operands[1].is_known())
      return {};
    const std::int64_t count = operands[1].integer();
    if (count < 0)
      fail(id, fmt::format("`repeat` cannot make a list of negative length {}", count));
    check_size(count, expr.span);
    spend(count, expr.span);
    return Value::of_items(Value::Items(count, operands[0]));
  }
  Value::Items pairs;
  for (std::size_t i = 0; i < operands.size(); i += 2) {
    if (!weigh(operands[i], expr.span))
      return {};
    add_pair(id, program_.types.kind(expr.type) == TypeKind::Heap, pairs, operands[i], operands[i + 1]);
  }
  return Value::of_items(std::move(pairs));
}

Value Machine::element(ir::ExprId id, const Value::Items& items, const Value& key) {
  const ir::Expr& expr = program_.exprs[id];
  if (!weigh(key, expr.span))
    return {};
  return items[expr.op == Op::Index ? checked_index(id, key, items.size()) : checked_key(id, items, key) + 1];
}

Value Machine::query(ir::ExprId id, std::span<const Value> operands) {
  const ir::Expr& expr = program_.exprs[id];
  if (operands[0].is_text()) {
    weigh(operands[0], expr.span);
    return Value::of_integer(std::ssize(operands[0].text()) - devs::continuation_bytes(operands[0].text()));
  }
  const Value::Items& items = operands[0].items();
  const bool is_list = program_.types.kind(program_.exprs[expr.operands[0]].type) == TypeKind::List;
  if (operands.size() == 2 && !weigh(operands[1], expr.span))
    return {};
  switch (ir::as<ir::Query>(expr.op)) {
  case ir::Query::Length:
    return Value::of_integer(static_cast<std::int64_t>(items.size() / (is_list ? 1 : 2)));
  case ir::Query::Contains:
    if (!is_list) {
      if (holds_nan(operands[1]))
        fail(id, nan_key_rule);
      return Value::of_bool(holds_key_at(items, position_of_key(items, operands[1], true), operands[1]));
    }
    if (!weigh(operands[0], expr.span))
      return {};
    return Value::of_bool(
        std::ranges::any_of(items, [&](const Value& item) { return compare(item, operands[1]) == 0; }));
  case ir::Query::Top:
  case ir::Query::FirstKey:
    break;
  }
  if (items.empty())
    fail(id, empty_rule);
  return items[expr.op == Op::Top ? 1 : 0];
}

Value Machine::take(ir::ExprId id, Value::Items& items, const Value::Items& operands) {
  const ir::Expr& expr = program_.exprs[id];
  const TypeKind kind = program_.types.kind(program_.exprs[expr.operands[0]].type);
  const std::size_t width = kind == TypeKind::List ? 1 : 2;
  std::size_t at = 0;
  if (expr.op != Op::Remove) {
    if (items.empty())
      fail(id, empty_rule);
    at = expr.op == Op::PopBack ? items.size() - 1 : 0;
  } else if (kind == TypeKind::List) {
    at = checked_index(id, operands[0], items.size());
  } else if (kind == TypeKind::Map) {
    at = checked_key(id, items, operands[0]);
  } else {
    while (at < items.size() && compare(items[at + 1], operands[0]) != 0)
      at += width;
    if (at == items.size())
      fail(id, "the heap does not hold " + to_text(program_, operands[0], expr.type));
  }
  spend((items.size() - at) / moves_per_fuel, expr.span);
  return erase_items(items, at, width);
}

Value Machine::change(ir::ExprId id) {
  const ir::Expr& expr = program_.exprs[id];
  const Place place = locate(expr.operands[0]);
  const Value::Items operands = evaluate_all(expr.operands, 1);
  const bool is_heap = program_.types.kind(program_.exprs[expr.operands[0]].type) == TypeKind::Heap;
  Value* collection = find(place);
  if (!collection)
    return {};
  if (expr.op == Op::Clear)
    *collection = Value::of_items({});

  const bool first_operand_steers = expr.op == Op::Remove || operands.size() == 2;
  if ((first_operand_steers && !weigh(operands[0], expr.span)) ||
      (is_heap && expr.op == Op::Remove && !weigh(*collection, expr.span)))
    *collection = Value();
  if (!collection->is_known())
    return {};

  Value::Items& items = own(*collection, expr.span);
  switch (ir::as<ir::Change>(expr.op)) {
  case ir::Change::Push:
  case ir::Change::Insert:
    if (is_heap) {
      add_pair(id, true, items, operands[0], operands[1]);
    } else {
      const std::size_t at = expr.op == Op::Push ? items.size() : checked_index(id, operands[0], items.size(), true);
      check_size(static_cast<std::int64_t>(items.size()) + 1, expr.span);
      spend((items.size() - at) / moves_per_fuel, expr.span);
      items.insert(items.begin() + static_cast<std::ptrdiff_t>(at), operands.back());
    }
    break;
  case ir::Change::PopFront:
  case ir::Change::PopBack:
  case ir::Change::Remove:
    return take(id, items, operands);
  case ir::Change::Clear:
    break;
  }
  return Value::of_integer(0);
}

} // namespace devsc::evaluate
