#include "codegen/coupled_body.h"
#include "codegen/facts.h"
#include "codegen/routing.h"
#include "devs/routes.h"
#include "ir/footprint.h"

namespace devsc::codegen {
namespace {

/// Which parts of a computed coupling wait for a message, and what they read.
struct LateParts {
  LateParts(const ir::Program& program, const ir::Coupling& coupling) {
    std::vector<ir::ExprId> late;
    for (const ir::ExprId index : coupling.to.indices)
      if (indices.emplace_back(is_computed_index(program, coupling, index)))
        late.push_back(index);
    any_index = !late.empty();
    // The destination is fixed as far as it can be: an element, three ints for each late index, and a fixed port index.
    fixed_numbers = 1 + (3 * late.size());
    port_index = coupling.to.port_index && is_computed_index(program, coupling, *coupling.to.port_index);
    if (port_index)
      late.push_back(*coupling.to.port_index);
    else if (coupling.to.port_index)
      ++fixed_numbers;
    for (const auto& expr : {coupling.filter, coupling.value})
      if (expr)
        late.push_back(*expr);
    for (const std::uint32_t local : ir::free_locals(program, late))
      if (local != coupling.message)
        locals.push_back(local);
  }

  std::vector<bool> indices;
  bool any_index = false;
  bool port_index = false;
  std::size_t fixed_numbers = 0;
  std::vector<std::uint32_t> locals;
};

} // namespace

llvm::Function* computed_coupling(Unit& unit, ir::ModelId owner, ir::CouplingId id, Sending sending) {
  const ir::TypeId message = source_of(unit.program, owner, unit.program.couplings[id]).in(unit.program).type;
  return unit.function(unit.model_name(owner) + ".coupling." + std::to_string(ir::index_of(id)) + suffix_of(sending),
                       unit.nothing, {unit.pointer, unit.pointer, unit.pointer, unit.llvm_type(message)},
                       [&unit, owner, id, sending](llvm::Function& target) {
                         CoupledBody body(unit, target, unit.program.models[owner].coupled()->body);
                         body.sending = sending;
                         body.define_coupling(id);
                       });
}

Value* CoupledBody::element_of(const ir::Endpoint& end) {
  if (!end.component)
    return widen(surroundings.instance);
  return builder.CreateAdd(groups_.at(*end.component).first, element_offset(*end.component, end.indices));
}

/// For any port but an atomic model's input. The index is null unless the port is an array.
Value* CoupledBody::port_node(PortRef port, Value* element, const ir::Endpoint& end, Value* index) {
  const ir::Model& model = program.models[port.model];
  Value* node =
      model.atomic()
          ? load(unit.i32, at(record(port.model, element), unit.plan.records.at(port.model).route_offsets[port.port]))
          : call(ABI(devs_port_node), {context, element, code(port.port + (port.is_output ? model.inputs.size() : 0))});
  return index ? call(ABI(devs_element_node), {context, array_site(unit, end.span, port.in(program).name), node, index})
               : node;
}

Value* CoupledBody::input_index(PortRef port, Value* record, const ir::Endpoint& end, Value* index) {
  if (!index)
    return number(0);
  const ir::Port& input = port.in(program);
  return call(ABI(devs_array_offset), {context, array_site(unit, end.span, input.name), index, number(0),
                                       load_member(port.model, record, input.size_member)});
}

void CoupledBody::generate_coupling(ir::CouplingId id) {
  const ir::Coupling& coupling = program.couplings[id];
  const auto port_index = [&](const ir::Endpoint& end) { return end.port_index ? scalar(*end.port_index) : nullptr; };
  Value* sender = element_of(coupling.from);
  Value* from = port_node(source_of(program, owner_, coupling), sender, coupling.from, port_index(coupling.from));

  if (is_computed(program, owner_, coupling)) {
    Value* kind = code(unit.plan.routes.kind_of(id));
    const auto [environment, words] =
        capture({.locals = LateParts(program, coupling).locals, .numbers = fix_destination(coupling)});
    call(ABI(devs_add_edge),
         {context, from, kind, call(ABI(devs_add_environment), {context, kind, environment, words}), number(0)});
    return;
  }
  const PortRef to = destination_of(program, owner_, coupling);
  Value* receiver = element_of(coupling.to);
  Value* index = port_index(coupling.to);
  if (program.models[to.model].atomic())
    call(ABI(devs_add_edge), {context, from, code(unit.plan.routes.kind_of(to)), receiver,
                              input_index(to, record(to.model, receiver), coupling.to, index)});
  else
    call(ABI(devs_add_edge),
         {context, from, code(devs::onward_edge), port_node(to, receiver, coupling.to, index), number(0)});
}

/// Evaluates and checks the indices that need no message. `define_coupling` reads the result in the same order.
std::vector<Value*> CoupledBody::fix_destination(const ir::Coupling& coupling) {
  const LateParts late(program, coupling);
  const ir::Endpoint& end = coupling.to;
  std::vector<Value*> fixed{end.component ? groups_.at(*end.component).first : widen(surroundings.instance)};
  for (std::size_t dimension = 0; dimension < end.indices.size(); ++dimension) {
    const std::vector<Range>& ranges = groups_.at(*end.component).ranges;
    Value* stride = number(1);
    for (const Range& later : std::span(ranges).subspan(dimension + 1))
      stride = builder.CreateMul(stride, later.count);
    if (late.indices[dimension])
      fixed.insert(fixed.end(), {ranges[dimension].low, ranges[dimension].count, stride});
    else
      fixed[0] = builder.CreateAdd(
          fixed[0], builder.CreateMul(index_offset(*end.component, end.indices[dimension], ranges[dimension]), stride));
  }
  if (!end.port_index || late.port_index)
    return fixed;
  Value* index = fixed.emplace_back(scalar(*end.port_index));
  // The size of the port array depends on the receiver, so it can be checked now only if that is known.
  if (const PortRef to = destination_of(program, owner_, coupling); !late.any_index) {
    if (program.models[to.model].atomic())
      input_index(to, record(to.model, fixed[0]), end, index);
    else
      port_node(to, fixed[0], end, index);
  }
  return fixed;
}

/// The checker has dealt with a range whose bounds are constants. Any other is the receiver's own.
void CoupledBody::check_delivery(PortRef to, Value* element, const ir::Endpoint& end, Value* message) {
  const ir::Port& port = to.in(program);
  if (!port.widened)
    return;
  Value* bounds = program.models[to.model].atomic() ? record(to.model, element)
                                                    : call(ABI(devs_instance_bounds), {context, element});
  check_within(unit.site(end.span, "port `" + port.name + "`"), port.type, message, to.model, bounds);
}

void CoupledBody::define_coupling(ir::CouplingId id) {
  const ir::Coupling& coupling = program.couplings[id];
  const ir::Endpoint& end = coupling.to;
  const LateParts late(program, coupling);
  describe(program.models[owner_].name + ".coupling", coupling.span);
  Value* outbox = argument(1);
  const std::vector<Value*> fixed = restore(argument(2), late.locals, late.fixed_numbers);
  store(argument(3), local(coupling.message));

  when(coupling.filter ? condition(*coupling.filter) : builder.getTrue(), [&] {
    Value* element = fixed[0];
    std::size_t next = 1;
    for (std::size_t dimension = 0; dimension < end.indices.size(); ++dimension) {
      if (!late.indices[dimension])
        continue;
      Value* offset =
          index_offset(*end.component, end.indices[dimension], {.low = fixed[next], .count = fixed[next + 1]});
      const bool is_last = dimension + 1 == end.indices.size();
      element = builder.CreateAdd(element, is_last ? offset : builder.CreateMul(offset, fixed[next + 2]));
      next += 3;
    }
    Value* index = late.port_index ? scalar(*end.port_index) : end.port_index ? fixed[next] : nullptr;
    const PortRef to = destination_of(program, owner_, coupling);
    const auto translate = [&] {
      const Operand message = coupling.value ? evaluate(*coupling.value) : Operand{.value = argument(3)};
      check_delivery(to, element, end, message.value);
      return message;
    };

    if (program.models[to.model].coupled()) {
      Value* routes = call(ABI(devs_node_routes), {context, port_node(to, element, end, index)});
      const Operand message = translate();
      when_intercepted(*this, [&] { call(ABI(devs_intercept_routes), {context, routes, spill(message.value)}); });
      send(*this, to, outbox, routes, message.value);
      drop(message);
      return;
    }
    Value* receiver = record(to.model, element);
    index = input_index(to, receiver, end, index);
    const Operand message = translate();
    when_intercepted(*this, [&] {
      call(ABI(devs_intercept_delivery), {context, receiver, code(to.port), index, spill(message.value)});
    });
    count_messages(*this, outbox, number(1));
    deliver(*this, to, outbox, receiver, index, message.value);
    drop(message);
  });
  leave();
}

} // namespace devsc::codegen
