// The runtime's side is families/families.h.

#include "codegen/coupled_body.h"
#include "codegen/parts.h"
#include "codegen/routing.h"
#include "devs/routes.h"

namespace devsc::codegen {

llvm::Function* member_function(Unit& unit, ir::ComponentId family) {
  const ir::Component& component = unit.program.components[family];
  const std::string name = unit.model_name(component.owner) + ".new." + std::to_string(ir::index_of(family));
  return unit.function(
      name, unit.nothing, {unit.pointer, unit.i32, unit.pointer},
      [&unit, &component, family](llvm::Function& function) {
        Frame frame(unit, function);
        const std::vector<std::uint32_t>& offsets = frame.types.layout(unit.plan.births.at(family)).field_offsets;
        std::vector<Value*> arguments;
        for (const ir::Parameter& parameter : unit.program.models[component.model].parameters)
          arguments.push_back(frame.load(parameter.type, frame.at(frame.argument(2), offsets[1 + arguments.size()])));
        make_component(frame, component.model, component.span, frame.argument(1), frame.number(0), arguments);
        frame.leave();
      });
}

Value* CoupledBody::pack(ir::TypeId tuple, llvm::ArrayRef<Value*> fields) {
  const ValueLayout& layout = types.layout(tuple);
  Value* address = variable(builder.getInt8Ty(), layout.size);
  for (std::size_t index = 0; index < fields.size(); ++index)
    store(fields[index], at(address, layout.field_offsets[index]));
  return address;
}

void CoupledBody::release_packed(ir::TypeId tuple, Value* address) {
  if (unit.is_managed(tuple))
    call(ABI(devs_release_value), {context, unit.type_info(tuple), address});
}

Value* CoupledBody::make_birth(const ir::Coupling& coupling) {
  std::vector<Value*> fields{owned(coupling.to.indices[0])};
  const std::size_t scope = open_scope();
  generate_all(coupling.prelude);
  for (const ir::ExprId argument : coupling.arguments)
    fields.push_back(owned(argument));
  close_scope(scope);
  return pack(unit.plan.births.at(*coupling.to.component), fields);
}

/// Takes over the birth.
void CoupledBody::request_birth(ir::ComponentId family, source::Span span, Value* birth) {
  call(ABI(devs_request_birth), {context, unit.site(span), groups_.at(family).first, birth});
  release_packed(unit.plan.births.at(family), birth);
}

void CoupledBody::generate_first_member(const ir::Stmt& stmt) {
  const ir::ComponentId family{stmt.value};
  const std::size_t scope = open_scope();
  generate_all(stmt.body);
  std::vector<Value*> fields;
  fields.reserve(stmt.operands.size());
  for (const ir::ExprId operand : stmt.operands)
    fields.push_back(owned(operand));
  close_scope(scope);
  const ir::TypeId type = unit.plan.births.at(family);
  Value *birth = pack(type, fields), *number = groups_.at(family).first;
  when_surveyed(*this, [&] { call(ABI(devs_survey_member), {context, number}); });
  when_claimed(
      *this, vertex(*this, devs::FamilyVertex, number), [&] { request_birth(family, stmt.span, birth); },
      [&] { release_packed(type, birth); });
}

void CoupledBody::run_coupling_to_member(const ir::Coupling& coupling) {
  const ir::Endpoint& end = coupling.to;
  if (coupling.action == ir::Coupling::Action::New)
    return request_birth(*end.component, end.span, make_birth(coupling));
  Value* family = groups_.at(*end.component).first;
  const Operand key = evaluate(end.indices[0]);
  Value* address = spill(key.value);
  const auto require = [&] { return call(ABI(devs_require_member), {context, unit.site(end.span), family, address}); };
  const auto send_to = [&](Value* element) {
    pass_on(coupling, argument(1),
            {.element = widen(element), .index = end.port_index ? scalar(*end.port_index) : nullptr},
            [&] { return translate(coupling); });
  };
  if (coupling.action == ir::Coupling::Action::Delete) {
    when(builder.CreateNot(call(ABI(devs_request_death), {context, family, address})), require, Odds::Rare);
  } else if (sending == Sending::Foresee) {
    // The member may yet be made before the message is sent.
    Value* element = call(ABI(devs_find_member), {context, family, address});
    when(builder.CreateICmpNE(element, builder.getInt32(devs::none)), [&] { send_to(element); });
  } else {
    send_to(require());
  }
  drop(key);
}

Value* CoupledBody::sender_key(ir::ComponentId family) {
  const ir::Component& component = program.components[family];
  if (program.models[component.model].coupled())
    return call(ABI(devs_sender_key), {context, groups_.at(family).first});
  Value* slot = at(call(ABI(devs_current), {context}), unit.plan.records.at(component.model).key_offset);
  return types.layout(*component.key).size <= sizeof(std::uint64_t) ? slot : load(unit.pointer, slot);
}

/// A coupling has captured the number. An observer must look it up, so that it is known to read the family.
Value* CoupledBody::family_of(const ir::Expr& expr) {
  const auto id = static_cast<ir::ComponentId>(expr.value);
  if (const auto known = groups_.find(id); known != groups_.end())
    return known->second.first;
  return call(ABI(devs_observe_family),
              {context, unit.site(expr.span), find_owner(expr), code(unit.plan.declaration_numbers.at(id))});
}

Value* CoupledBody::read_family(const ir::Expr& expr) {
  Value* family = family_of(program.exprs[expr.operands[0]]);
  if (expr.op == ir::Op::FamilySize)
    return call(ABI(devs_family_size), {context, family});
  if (expr.op == ir::Op::FamilyKeys)
    return call(ABI(devs_family_keys), {context, family, unit.type_info(expr.type)});
  const Operand key = evaluate(expr.operands[1]);
  Value* element = call(ABI(devs_find_member), {context, family, spill(key.value)});
  drop(key);
  return boolean(builder.CreateICmpNE(element, builder.getInt32(devs::none)));
}

} // namespace devsc::codegen
