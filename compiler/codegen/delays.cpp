// The runtime's side is delays/post_office.h.

#include "codegen/coupled_body.h"
#include "codegen/parts.h"
#include "codegen/routing.h"
#include "devs/routes.h"

namespace devsc::codegen {
namespace {

/// That of the receiving port, which waits until the message arrives.
std::optional<ir::ExprId> range_check_of(const ir::Program& program, const ir::Coupling& coupling) {
  return coupling.value && program.exprs[*coupling.value].op == ir::Op::CheckRange ? coupling.value : std::nullopt;
}

} // namespace

llvm::Function* arrival_function(Unit& unit, ir::CouplingId id) {
  const ir::ModelId owner = unit.plan.delays.at(id).owner;
  return unit.function(unit.model_name(owner) + ".arrival." + std::to_string(ir::index_of(id)), unit.nothing,
                       {unit.pointer, unit.i32, unit.pointer}, [&unit, owner, id](llvm::Function& target) {
                         CoupledBody(unit, target, unit.program.models[owner].coupled()->body).define_arrival(id);
                       });
}

void CoupledBody::post(ir::CouplingId id) {
  const ir::ExprId delay = *program.couplings[id].delay;
  Value* arrival = call(ABI(devs_arrival_time), {context, unit.site(program.exprs[delay].span), scalar(delay)});
  when(builder.CreateICmpNE(arrival, number(devs::infinity)), [&] {
    const Delay& planned = unit.plan.delays.at(id);
    Destination destination{.element = fixed_.at(id)[0]};
    Value* contents = make_contents(id, destination);
    Value* receiver = vertex_of(program.couplings[id], destination);
    const auto hand_in = [&] {
      call(ABI(devs_post),
           {context, code(planned.number), surroundings.instance, destination.element, receiver, arrival, contents});
    };
    when_claimed_on_entry(*this, receiver, hand_in, [&] { release_packed(planned.contents, contents); });
  });
}

/// Gives their address, and completes a destination that is no family.
Value* CoupledBody::make_contents(ir::CouplingId id, Destination& destination) {
  const ir::Coupling& coupling = program.couplings[id];
  const ir::Endpoint& end = coupling.to;
  if (coupling.action == ir::Coupling::Action::New)
    return make_birth(coupling);
  std::vector<Value*> fields;
  if (is_member(program, end)) {
    fields.push_back(owned(end.indices[0]));
    if (end.port_index)
      fields.push_back(scalar(*end.port_index));
  } else {
    destination = complete_destination(id);
    if (destination.index) {
      check_port_index(coupling, destination);
      fields.push_back(destination.index);
    }
  }
  const ir::TypeId contents = unit.plan.delays.at(id).contents;
  if (fields.size() < types[contents].fields.size()) {
    const std::optional<ir::ExprId> check = range_check_of(program, coupling);
    Operand value = check ? evaluate(program.exprs[*check].operands[0]) : translate(coupling);
    value.type = types[contents].fields.back().type;
    fields.push_back(take(value));
  }
  return pack(contents, fields);
}

void CoupledBody::define_arrival(ir::CouplingId id) {
  const ir::Coupling& coupling = program.couplings[id];
  describe(program.models[owner_].name + ".coupling", coupling.span);
  Value *target = argument(1), *contents = argument(2);
  const ir::TypeId type = unit.plan.delays.at(id).contents;
  std::size_t next = is_member(program, coupling.to) ? 1 : 0;
  const auto next_field = [&] {
    const std::size_t field = next++;
    return load(types[type].fields[field].type, at(contents, types.layout(type).field_offsets[field]));
  };
  const auto checked_value = [&] {
    if (next == types[type].fields.size())
      return Operand{.value = zero(ir::signal_type)};
    Value* value = next_field();
    if (const std::optional<ir::ExprId> check = range_check_of(program, coupling); check && !unit.is_proved(*check)) {
      const ir::Expr& expr = program.exprs[*check];
      check_within(unit.site(expr.span, expr.text), expr.type, value, source.model, nullptr);
    }
    return Operand{.value = value};
  };
  const auto send_to = [&](Value* element) {
    Value* outbox = open_outbox(*this);
    pass_on(coupling, outbox, {.element = widen(element), .index = coupling.to.port_index ? next_field() : nullptr},
            checked_value);
    call(ABI(devs_close_outbox), {context, outbox});
  };
  const auto count_dropped = [&] { call(ABI(devs_count_dropped), {context}); };

  if (coupling.action == ir::Coupling::Action::New) {
    call(ABI(devs_request_birth), {context, unit.site(coupling.to.span), target, contents});
  } else if (coupling.action == ir::Coupling::Action::Delete) {
    when(builder.CreateNot(call(ABI(devs_request_death), {context, target, contents})), count_dropped);
  } else if (is_member(program, coupling.to)) {
    Value* element = call(ABI(devs_find_member), {context, target, contents});
    branch(builder.CreateICmpEQ(element, builder.getInt32(devs::none)), count_dropped, [&] { send_to(element); });
  } else {
    send_to(target);
  }
  leave();
}

} // namespace devsc::codegen
