#include "codegen/plan.h"

#include "codegen/facts.h"
#include "ir/walk.h"

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>

namespace devsc::codegen {
namespace {

/// Takes the atomic components of a model from `room`. False if they may not fit, as with an array or a family.
bool fits(const ir::Program& program, ir::ModelId model, std::uint32_t& room, unsigned depth) {
  constexpr unsigned deepest = 8; // recursion ends here
  const ir::Coupled* coupled = program.models[model].coupled();
  if (!coupled)
    return room-- != 0;
  return depth < deepest && std::ranges::all_of(
                                coupled->components,
                                [&](ir::ComponentId id) {
                                  return program.components[id].dimensions.empty() && !program.components[id].key &&
                                         fits(program, program.components[id].model, room, depth + 1);
                                });
}

} // namespace

Plan::Plan(const ir::Program& program)
    : types(program.types), models(ir::reachable_models(program, *program.top)),
      models_within_families(ir::models_within_families(program)), routes(program, models), last_uses(program, types) {
  if (models.size() > UINT16_MAX)
    throw std::length_error("a program can use at most 65535 models");
  may_idle = std::ranges::any_of(
      models, [&](ir::ModelId id) { return program.models[id].atomic() && program.models[id].atomic()->idle; });
  std::vector<ir::FunctionId> roots;
  for (const ir::ModelId model : models)
    add_model(program, model, roots);
  for (const RouteKind& kind : routes.kinds())
    for (const ir::CouplingId id : kind.bundle ? std::span(kind.bundle->couplings) : std::span<const ir::CouplingId>())
      if (program.couplings[id].delay)
        add_delay(program, kind.bundle->owner, id);

  const ConstantParameters parameters = find_constant_parameters(program, models);
  for (const auto& [model, record] : records)
    specializations.try_emplace(model, program, model, parameters);

  const auto read_from_outside = [&](ir::TypeId type) {
    input_types.insert(type);
    for (const ir::Field& field : types[type].fields)
      if (field.start)
        roots.push_back(*field.start);
    return false;
  };
  for (const ir::Parameter& parameter : program.models[*program.top].parameters)
    types.any_part(parameter.type, read_from_outside);
  for (const ir::Port& port : program.models[*program.top].inputs)
    types.any_part(port.outer_type(), read_from_outside);

  // What `parse` reads may leave fields out too, and their defaults may parse in turn.
  for (std::size_t known = SIZE_MAX; std::exchange(known, input_types.size()) != input_types.size();) {
    functions = ir::reachable_functions(program, roots);
    for (const ir::FunctionId function : functions)
      ir::walk(program, program.functions[function].body, {.on_expr = [&](ir::ExprId, const ir::Expr& expr) {
                 if (expr.op == ir::Op::Parse)
                   types.any_part(expr.type, read_from_outside);
               }});
  }
  recursion_points = codegen::recursion_points(program, functions);
  add_constants(program);
  std::uint32_t room = devs::tiny_network;
  is_always_tiny = fits(program, *program.top, room, 0);
  add_broadcasts(program);
  prints = std::ranges::any_of(functions, [&](ir::FunctionId id) { return program.functions[id].effects.prints; });
  has_heavy_couplings = std::ranges::any_of(
      routes.kinds(), [&](const RouteKind& kind) { return kind.bundle && may_work_long(program, *kind.bundle); });
}

Role Plan::role(ir::FunctionId function) const {
  const auto found = roles.find(function);
  return found == roles.end() ? Role::Plain : found->second;
}

std::uint32_t Plan::offset_of_bound(ir::ModelId model, ir::Bound bound) const {
  const auto record = records.find(model);
  return record != records.end() ? record->second.members[bound.value].offset : devs::bound_offset(bound.value);
}

std::optional<PortRef> Plan::broadcast_target(PortRef port) const {
  const std::set<std::uint32_t> kinds = routes.kinds_from(port);
  if (is_always_tiny || kinds.empty() || routes.needs_details(kinds))
    return std::nullopt;
  return routes.kinds()[*kinds.begin()].input;
}

void Plan::add_broadcasts(const ir::Program& program) {
  for (const ir::ModelId id : models) {
    const ir::Model& model = program.models[id];
    for (const bool is_output : {false, true})
      for (std::uint32_t index = 0; index < (is_output ? model.outputs : model.inputs).size(); ++index)
        if (const PortRef port{.model = id, .is_output = is_output, .port = index};
            (model.atomic() && is_output) || routes.is_resumed(port))
          if (const std::optional<PortRef> target = broadcast_target(port))
            broadcast_inputs.insert(*target);
  }
}

void Plan::add_model(const ir::Program& program, ir::ModelId id, std::vector<ir::FunctionId>& roots) {
  const ir::Model& model = program.models[id];
  model_numbers.emplace(id, model_numbers.size());
  for (const ir::FunctionId section : ir::sections(model)) {
    roots.push_back(section);
    last_uses.add_section(section);
  }
  if (const ir::Coupled* coupled = model.coupled()) {
    roles[coupled->body] = Role::Body;
    last_uses.leave_alone(coupled->body); // its couplings and observers read its locals later
    for (const ir::StmtKind observer : {ir::StmtKind::Invariant, ir::StmtKind::Watch})
      has_observers |= contains_statement(program, program.functions[coupled->body].body, observer);
    for (const ir::ComponentId component : coupled->components) {
      declarations.push_back(component);
      declaration_numbers[component] = declarations.size();
      if (program.components[component].key)
        add_family(program, component);
    }
    return;
  }
  const ir::Atomic& atomic = *model.atomic();
  const bool is_member = std::ranges::any_of(
      program.components, [&](const ir::Component& component) { return component.key && component.model == id; });
  records.emplace(id, lay_out_record(program, types, model, may_idle, is_member));
  roles[atomic.initialize] = Role::Initialize;
  std::vector externals = atomic.handlers;
  externals.insert(externals.end(), {atomic.external, atomic.confluent});
  for (const auto& external : externals)
    if (external)
      roles[*external] = Role::External;
  if (atomic.output && may_work_long(program, *atomic.output))
    heavy_outputs.insert(id);
}

void Plan::add_family(const ir::Program& program, ir::ComponentId id) {
  const ir::Component& family = program.components[id];
  std::vector<ir::Field> fields{{.name = "key", .type = *family.key}};
  for (const ir::Parameter& parameter : program.models[family.model].parameters)
    fields.push_back({.name = parameter.name, .type = parameter.type});
  births[id] = types.tuple("birth " + std::to_string(declarations.size()), std::move(fields));
}

void Plan::add_delay(const ir::Program& program, ir::ModelId owner, ir::CouplingId id) {
  const ir::Coupling& coupling = program.couplings[id];
  const auto number = static_cast<std::uint32_t>(delays.size());
  if (coupling.action == ir::Coupling::Action::New) {
    delays[id] = {.owner = owner, .number = number, .contents = births.at(*coupling.to.component)};
    return;
  }
  std::vector<ir::Field> fields;
  if (is_member(program, coupling.to))
    fields.push_back({.name = "key", .type = *program.components[*coupling.to.component].key});
  if (coupling.to.port_index)
    fields.push_back({.name = "index", .type = ir::int_type});
  if (coupling.action == ir::Coupling::Action::Send)
    if (const ir::TypeId type = destination_of(program, owner, coupling).in(program).outer_type();
        type != ir::signal_type)
      fields.push_back({.name = "value", .type = type});
  delays[id] = {
      .owner = owner, .number = number, .contents = types.tuple("letter " + std::to_string(number), std::move(fields))};
}

void Plan::add_constants(const ir::Program& program) {
  const ir::Visitor visitor{.on_expr = [&](ir::ExprId, const ir::Expr& expr) {
    if (expr.op != ir::Op::Constant)
      return;
    if (constant_offsets.try_emplace(static_cast<ir::ConstantId>(expr.value), constants_size).second)
      constants_size += round_up(types.layout(expr.type).size, sizeof(std::uint64_t));
  }};
  for (const ir::FunctionId function : functions)
    ir::walk(program, program.functions[function].body, visitor);
}

} // namespace devsc::codegen
