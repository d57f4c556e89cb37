#include "codegen/coupled_body.h"
#include "codegen/held_messages.h"
#include "codegen/parts.h"
#include "codegen/routing.h"
#include "devs/routes.h"

namespace devsc::codegen {

llvm::Function* computed_bundle(Unit& unit, const Bundle& bundle, Sending sending) {
  const std::string name =
      unit.model_name(bundle.owner) + ".coupling." + std::to_string(ir::index_of(bundle.first())) + suffix_of(sending);
  return unit.function(name, unit.nothing,
                       {unit.pointer, unit.pointer, unit.pointer, unit.llvm_type(message_type(unit.program, bundle))},
                       [&unit, bundle, sending](llvm::Function& target) {
                         CoupledBody body(unit, target, unit.program.models[bundle.owner].coupled()->body);
                         body.sending = sending;
                         body.define_bundle(bundle);
                       });
}

Value* CoupledBody::element_of(const ir::Endpoint& end) {
  if (!end.component)
    return widen(surroundings.instance);
  return builder.CreateAdd(groups_.at(*end.component).first, element_offset(*end.component, end.indices));
}

/// For a port of a coupled model. The index is null unless the port is an array.
Value* CoupledBody::port_node(PortRef port, Value* element, const ir::Endpoint& end, Value* index) {
  const std::size_t number = port.port + (port.is_output ? program.models[port.model].inputs.size() : 0);
  return element_node(port, call(ABI(devs_port_node), {context, element, code(number)}), end, index);
}

Value* CoupledBody::element_node(PortRef port, Value* node, const ir::Endpoint& end, Value* index) {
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

CoupledBody::Source CoupledBody::find_source(const ir::Coupling& coupling) {
  const ir::Endpoint& end = coupling.from;
  const PortRef port = source_of(program, owner_, coupling);
  const ir::Model& model = program.models[port.model];
  const auto port_index = [&] { return end.port_index ? scalar(*end.port_index) : nullptr; };
  if (is_member(program, end)) {
    Value *family = groups_.at(*end.component).first, *index = port_index();
    return {.node = call(ABI(devs_family_outlet), {context, array_site(unit, end.span, port.in(program).name), family,
                                                   code(port.port), index ? index : number(0)}),
            .vertex = vertex(*this, devs::FamilyVertex, family)};
  }
  Value* sender = element_of(end);
  if (model.coupled()) {
    Value* node = port_node(port, sender, end, port_index());
    return {.node = node, .vertex = vertex(*this, devs::NodeVertex, node)};
  }
  const Group& group = groups_.at(*end.component);
  Value* earlier = builder.CreateMul(builder.CreateSub(sender, group.first), code(model.outputs.size()));
  Value* node = builder.CreateAdd(widen(call(ABI(devs_group_first_node), {context, group.number})),
                                  builder.CreateAdd(earlier, code(port.port)));
  return {.node = element_node(port, node, end, port_index()), .vertex = record_vertex(*this, port.model, sender)};
}

/// Any part's messages may pass the port of a coupled model, so all of them need its edges.
void CoupledBody::add_edge(const ir::Coupling& coupling, Source source, Frame::Action add) {
  if (is_member(program, coupling.from) || program.models[source_of(program, owner_, coupling).model].atomic())
    when_claimed(*this, source.vertex, add);
  else
    add();
}

void CoupledBody::generate_bundle(const Bundle& bundle) {
  const ir::Coupling& coupling = program.couplings[bundle.first()];
  const Source source = find_source(coupling);
  if (is_computed(program, bundle))
    return generate_computed(bundle, source);
  const PortRef to = destination_of(program, owner_, coupling);
  const bool ends_here = program.models[to.model].atomic() != nullptr;
  Value* receiver = element_of(coupling.to);
  Value* index = coupling.to.port_index ? scalar(*coupling.to.port_index) : nullptr;
  Value* target = ends_here ? receiver : port_node(to, receiver, coupling.to, index);
  Value* offset = ends_here ? input_index(to, record(to.model, receiver), coupling.to, index) : number(0);
  when_surveyed(*this, [&] {
    survey_link(coupling.span, source.vertex, vertex_of(coupling, {.element = receiver, .index = index}),
                number(devs::undelayed));
  });
  add_edge(coupling, source, [&] {
    call(ABI(devs_add_edge),
         {context, source.node, code(ends_here ? unit.plan.routes.kind_of(to) : devs::onward_edge), target, offset});
  });
}

void CoupledBody::generate_computed(const Bundle& bundle, Source source) {
  // `define_bundle` reads the numbers in the same order.
  const BundleNeeds needs(program, bundle);
  Captures captures{.locals = needs.locals};
  if (needs.instance)
    captures.numbers.push_back(widen(surroundings.instance));
  for (const ir::ComponentId family : needs.families)
    captures.numbers.push_back(groups_.at(family).first);
  std::vector<std::vector<Value*>> fixed;
  for (const ir::CouplingId id : bundle.couplings)
    std::ranges::copy(fixed.emplace_back(fix_destination(program.couplings[id])), std::back_inserter(captures.numbers));
  when_surveyed(*this, [&] { survey_bundle(bundle, source.vertex, fixed); });
  add_edge(program.couplings[bundle.first()], source, [&] {
    Value* kind = code(unit.plan.routes.kind_of(bundle));
    const auto [environment, words] = capture(captures);
    call(ABI(devs_add_edge),
         {context, source.node, kind, call(ABI(devs_add_environment), {context, kind, environment, words}), number(0)});
  });
}

void CoupledBody::check_port_index(const ir::Coupling& coupling, Destination destination) {
  if (const PortRef to = destination_of(program, owner_, coupling); program.models[to.model].atomic())
    input_index(to, record(to.model, destination.element), coupling.to, destination.index);
  else
    port_node(to, destination.element, coupling.to, destination.index);
}

/// Evaluates and checks the indices that need no message. `complete_destination` reads the result in the same order.
std::vector<Value*> CoupledBody::fix_destination(const ir::Coupling& coupling) {
  const LateParts late(program, coupling);
  const ir::Endpoint& end = coupling.to;
  std::vector<Value*> fixed{end.component ? groups_.at(*end.component).first : widen(surroundings.instance)};
  if (is_member(program, end))
    return fixed;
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
  if (!late.any_index)
    check_port_index(coupling, {.element = fixed[0], .index = index});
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

void CoupledBody::define_bundle(const Bundle& bundle) {
  const ir::Coupling& first = program.couplings[bundle.first()];
  describe(program.models[owner_].name + ".coupling", first.span);
  const BundleNeeds needs(program, bundle);
  std::size_t count = (needs.instance ? 1 : 0) + needs.families.size();
  for (const ir::CouplingId id : bundle.couplings)
    count += fixed_.try_emplace(id, LateParts(program, program.couplings[id]).fixed_numbers).first->second.size();
  const std::vector<Value*> numbers = restore(argument(2), needs.locals, count);
  auto next = numbers.begin();
  if (needs.instance)
    surroundings.instance = *next++;
  for (const ir::ComponentId family : needs.families)
    groups_[family].first = *next++;
  for (const ir::CouplingId id : bundle.couplings) {
    for (Value*& fixed : fixed_[id])
      fixed = *next++;
    if (const ir::Endpoint& to = program.couplings[id].to; is_member(program, to))
      groups_[*to.component].first = fixed_[id][0];
  }
  if (sending == Sending::Enter && !needs.anchors.empty()) {
    when_claimed(*this, vertex(*this, devs::FamilyVertex, groups_.at(needs.anchors.front()).first), [&] {
      call(computed_bundle(unit, bundle, sending), {context, argument(1), argument(2), argument(3)});
    });
    return leave();
  }

  store(argument(3), local(first.message));
  if (needs.sender_key) {
    Value* key = sender_key(*first.from.component);
    store(load(local_type(*needs.sender_key), key), local(*needs.sender_key));
    // A sender whose key is read is likely to be answered, or deleted.
    if (sending == Sending::Foresee)
      call(ABI(devs_find_member), {context, groups_.at(*first.from.component).first, key});
  }
  if (bundle.loops)
    generate(*bundle.loops);
  else
    run_coupling(bundle.first());
  leave();
}

void CoupledBody::run_coupling(ir::CouplingId id) {
  const ir::Coupling& coupling = program.couplings[id];
  when(coupling.filter ? condition(*coupling.filter) : builder.getTrue(), [&] {
    // Only a general step keeps what outlasts its turns.
    if ((sending == Sending::Hold || sending == Sending::Foresee) &&
        (coupling.delay || coupling.action != ir::Coupling::Action::Send)) {
      if (sending == Sending::Hold)
        HeldMessages(*this, argument(1)).refuse();
      else if (!coupling.delay && coupling.action == ir::Coupling::Action::Delete)
        call(ABI(devs_foresee_death), {context});
    } else if (coupling.delay) {
      post(id);
    } else if (is_member(program, coupling.to)) {
      run_coupling_to_member(coupling);
    } else {
      pass_on(coupling, argument(1), complete_destination(id), [&] { return translate(coupling); });
    }
  });
}

CoupledBody::Destination CoupledBody::complete_destination(ir::CouplingId id) {
  const ir::Endpoint& end = program.couplings[id].to;
  const LateParts late(program, program.couplings[id]);
  const std::vector<Value*>& fixed = fixed_.at(id);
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
  return {.element = element,
          .index = late.port_index  ? scalar(*end.port_index)
                   : end.port_index ? fixed[next]
                                    : nullptr};
}

Operand CoupledBody::translate(const ir::Coupling& coupling) {
  return coupling.value ? evaluate(*coupling.value) : Operand{.value = argument(3)};
}

void CoupledBody::pass_on(const ir::Coupling& coupling, Value* outbox, Destination destination,
                          llvm::function_ref<Operand()> message) {
  const ir::Endpoint& end = coupling.to;
  const PortRef to = destination_of(program, owner_, coupling);
  const auto checked_message = [&] {
    const Operand made = message();
    check_delivery(to, destination.element, end, made.value);
    return made;
  };
  if (program.models[to.model].coupled()) {
    Value* routes = call(ABI(devs_node_routes), {context, port_node(to, destination.element, end, destination.index)});
    const Operand sent = checked_message();
    when_intercepted(*this, [&] { call(ABI(devs_intercept_routes), {context, routes, spill(sent.value)}); });
    send(*this, to, outbox, routes, sent.value);
    drop(sent);
    return;
  }
  when_claimed_on_entry(*this, record_vertex(*this, to.model, destination.element), [&] {
    Value* receiver = record(to.model, destination.element);
    Value* index = input_index(to, receiver, end, destination.index);
    const Operand sent = checked_message();
    when_intercepted(*this, [&] {
      call(ABI(devs_intercept_delivery), {context, receiver, code(to.port), index, spill(sent.value)});
    });
    count_messages(*this, outbox, number(1));
    deliver(*this, to, outbox, receiver, index, sent.value);
    drop(sent);
  });
}

} // namespace devsc::codegen
