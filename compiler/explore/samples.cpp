#include "explore/samples.h"

#include "evaluate/distribution.h"
#include "evaluate/variants.h"

#include <algorithm>
#include <span>
#include <utility>

namespace devsc::explore {
namespace {

using evaluate::Value;
using ir::TypeKind;

constexpr std::size_t most_samples = 6;
constexpr std::size_t most_parameter_sets = 3;
constexpr std::uint64_t parameter_attempts = 48;

Value::Items integers(const std::vector<std::int64_t>& wanted, std::int64_t low, std::int64_t high) {
  Value::Items values;
  for (const std::int64_t candidate : low <= high ? wanted : std::vector<std::int64_t>()) {
    const std::int64_t inside = std::clamp(candidate, low, high);
    if (std::ranges::count(values, inside, &Value::integer) == 0)
      values.push_back(Value::of_integer(inside));
  }
  return values;
}

Value::Items samples_at(const ir::Program& program, const Value::Items& bounds, ir::TypeId id, int depth);

Value::Items struct_samples(const ir::Program& program, const Value::Items& bounds, ir::TypeId id, int depth) {
  const ir::Type& type = program.types[id];
  std::vector<Value::Items> fields;
  std::size_t count = 1;
  for (const ir::Field& field : type.fields) {
    fields.push_back(samples_at(program, bounds, field.type, depth));
    if (fields.back().empty())
      return {};
    count = std::max(count, fields.back().size());
  }
  Value::Items values;
  for (std::size_t i = 0; i < count; ++i) {
    Value::Items items;
    for (const Value::Items& field : fields)
      items.push_back(field[i % field.size()]);
    values.push_back(evaluate::struct_of(program.types, id, std::move(items)));
  }
  return values;
}

Value::Items collection_samples(const ir::Program& program, const Value::Items& bounds, const ir::Type& type,
                                int depth) {
  const Value empty = Value::of_items({});
  // A struct may hold itself through a collection, so the nesting must stop somewhere.
  const Value::Items elements = depth < 2 ? samples_at(program, bounds, type.element, depth + 1) : Value::Items();
  if (elements.empty())
    return {empty};
  const Value& first = elements.front();
  if (type.kind == TypeKind::List)
    return {Value::of_items({first, elements[1 % elements.size()], first}), empty, Value::of_items({elements.back()})};
  const Value::Items keys = samples_at(program, bounds, type.key, depth + 1);
  if (keys.empty())
    return {empty};
  return {Value::of_items({keys.front(), first}), empty, Value::of_items({keys.back(), elements.back()})};
}

Value::Items samples_at(const ir::Program& program, const Value::Items& bounds, ir::TypeId id, int depth) {
  const ir::Type& type = program.types[id];
  const std::int64_t second = program.ticks_per_second;
  const auto end = [&](ir::Bound bound, std::int64_t none) {
    return evaluate::value_of_bound(bound, bounds).value_or(none);
  };
  switch (type.kind) {
  case TypeKind::Bool:
    return integers({1, 0}, 0, 1);
  case TypeKind::Int:
    return integers({2, 1, 0, 100, -1}, end(type.low, INT64_MIN), end(type.high, INT64_MAX));
  case TypeKind::Enum:
    return integers({0, 1, 2, 3, 4, INT64_MAX}, 0, static_cast<std::int64_t>(type.variants.size()) - 1);
  case TypeKind::Time:
    return integers({2 * second, 10 * second, 0, -second}, INT64_MIN, INT64_MAX);
  case TypeKind::Real:
    return {Value::of_real(0.5), Value::of_real(2), Value::of_real(0), Value::of_real(100), Value::of_real(-1)};
  case TypeKind::String:
    return {Value::of_text("a"), Value::of_text("")};
  case TypeKind::Struct:
    return struct_samples(program, bounds, id, depth);
  case TypeKind::List:
  case TypeKind::Heap:
  case TypeKind::Map:
    return collection_samples(program, bounds, type, depth);
  case TypeKind::Dist:
    return {evaluate::constant_distribution(program.types, type.element,
                                            samples_at(program, bounds, type.element, depth).front())};
  case TypeKind::Error:
  case TypeKind::Signal:
    break;
  }
  return {Value::of_integer(0)};
}

/// Defaults and `requires` are worked out as the simulation starts, and with a stream nothing is left unknown.
void enter_start(evaluate::Machine& machine, const ir::Model& model) {
  machine.surroundings().model = &model;
  machine.surroundings().now = Value::of_integer(0);
  machine.surroundings().stream = devs::Stream{0};
}

bool is_allowed(evaluate::Machine& machine, const ir::Model& model, Value::Items parameters) {
  enter_start(machine, model);
  parameters.resize(model.atomic()->members.size());
  machine.surroundings().members = std::move(parameters);
  try {
    machine.call(model.atomic()->configure);
    return true;
  } catch (const evaluate::Abort&) {
    return false;
  }
}

std::optional<Value::Items> constant_arguments(const ir::Program& program, std::span<const ir::ExprId> written) {
  Value::Items arguments;
  for (const ir::ExprId argument : written) {
    const evaluate::Result result = evaluate::evaluate(program, argument, {.fuel = 10'000});
    if (!std::holds_alternative<Value>(result))
      return std::nullopt;
    arguments.push_back(std::get<Value>(result));
  }
  return arguments;
}

/// Those of each `component` and each `new` that makes the model.
std::vector<std::span<const ir::ExprId>> written_arguments(const ir::Program& program, ir::ModelId model) {
  std::vector<std::span<const ir::ExprId>> found;
  bool has_family = false;
  for (const ir::Component& component : program.components) {
    has_family |= component.model == model && component.key;
    if (component.model == model && !component.key)
      found.emplace_back(component.arguments);
  }
  if (!has_family)
    return found;
  for (const ir::Stmt& stmt : program.stmts)
    if (stmt.kind == ir::StmtKind::New && program.components[ir::ComponentId{stmt.value}].model == model)
      found.push_back(std::span(stmt.operands).subspan(1));
  for (const ir::Coupling& coupling : program.couplings)
    if (coupling.action == ir::Coupling::Action::New && program.components[*coupling.to.component].model == model)
      found.emplace_back(coupling.arguments);
  return found;
}

} // namespace

Value::Items samples(const ir::Program& program, ir::TypeId type, const Value::Items& bounds) {
  Value::Items values = samples_at(program, bounds, type, 0);
  values.resize(std::min(values.size(), most_samples));
  return values;
}

bool is_ordinary(const ir::Program& program, const Value& value, ir::TypeId type, const Value::Items& bounds) {
  const TypeKind kind = program.types.kind(type);
  if (kind == TypeKind::Bool || kind == TypeKind::Enum)
    return true;
  const Value::Items usual = samples(program, type, bounds);
  return !usual.empty() && compare(value, usual.front()) == 0;
}

bool same_values(const Value::Items& a, const Value::Items& b) {
  return evaluate::compare(Value::of_items(a), Value::of_items(b)) == 0;
}

std::optional<Value::Items> with_defaults(evaluate::Machine& machine, const ir::Model& model, std::uint64_t attempt,
                                          Value::Items first) {
  enter_start(machine, model);
  devs::Stream mixer{attempt};
  Value::Items parameters = std::move(first);
  try {
    for (const ir::Parameter& parameter : std::span(model.parameters).subspan(parameters.size())) {
      const Value::Items choices = parameter.default_value
                                       ? Value::Items{machine.call(*parameter.default_value, parameters).value}
                                       : samples(machine.program(), parameter.type);
      if (choices.empty())
        return std::nullopt;
      parameters.push_back(choices[attempt == 0 ? 0 : mixer.next() % choices.size()]);
    }
  } catch (const evaluate::Abort&) {
    return std::nullopt;
  }
  return parameters;
}

std::vector<evaluate::Message> sample_messages(const ir::Program& program, const ir::Model& model,
                                               const Value::Items& members) {
  const ir::Atomic& atomic = *model.atomic();
  std::vector<evaluate::Message> messages;
  for (std::uint32_t port = 0; port < model.inputs.size(); ++port) {
    if (!atomic.external && !atomic.confluent && !atomic.handlers[port])
      continue;
    const ir::Port& input = model.inputs[port];
    const std::int64_t last = input.is_array ? std::max<std::int64_t>(members[input.size_member].integer(), 0) - 1 : 0;
    for (const Value& index : integers({0, last}, 0, last))
      for (const Value& value : samples(program, input.type, members))
        messages.push_back({port, index.integer(), value});
  }
  return messages;
}

std::vector<Value::Items> sample_parameters(evaluate::Machine& machine, ir::ModelId id) {
  const ir::Program& program = machine.program();
  const ir::Model& model = program.models[id];
  std::vector<Value::Items> sets;
  const auto offer = [&](const std::optional<Value::Items>& parameters) {
    const auto is_same = [&](const Value::Items& known) { return same_values(known, *parameters); };
    if (parameters && std::ranges::none_of(sets, is_same) && is_allowed(machine, model, *parameters))
      sets.push_back(*parameters);
  };
  const auto has_default = [](const ir::Parameter& parameter) { return parameter.default_value.has_value(); };
  if (std::ranges::all_of(model.parameters, has_default))
    offer(with_defaults(machine, model, 0));
  for (const std::span<const ir::ExprId> written : written_arguments(program, id))
    if (sets.size() < most_parameter_sets)
      offer(constant_arguments(program, written));
  for (std::uint64_t attempt = 0; sets.empty() && attempt < parameter_attempts; ++attempt)
    offer(with_defaults(machine, model, attempt));
  return sets;
}

} // namespace devsc::explore
