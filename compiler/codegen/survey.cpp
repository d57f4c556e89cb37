// What a body tells a survey. The runtime's side is delays/survey.h.

#include "codegen/coupled_body.h"
#include "codegen/parts.h"

#include <utility>

namespace devsc::codegen {

Value* CoupledBody::vertex_of(const ir::Coupling& coupling, Destination destination) {
  if (is_member(program, coupling.to))
    return vertex(*this, devs::FamilyVertex, destination.element);
  const PortRef to = destination_of(program, owner_, coupling);
  if (program.models[to.model].atomic())
    return record_vertex(*this, to.model, destination.element);
  return vertex(*this, devs::NodeVertex, port_node(to, destination.element, coupling.to, destination.index));
}

/// A time that the delay is never below, or 0.
Value* CoupledBody::known_bound(const ir::Coupling& coupling, ir::ExprId delay) {
  if (!is_late(program, coupling, delay))
    return scalar(delay);
  const ir::Expr& expr = program.exprs[delay];
  if (expr.op != ir::Op::Max)
    return number(0);
  Value* first = known_bound(coupling, expr.operands[0]);
  return builder.CreateBinaryIntrinsic(llvm::Intrinsic::smax, first, known_bound(coupling, expr.operands[1]));
}

Value* CoupledBody::least_delay(const ir::Coupling& coupling) {
  if (!coupling.delay)
    return number(devs::undelayed);
  return builder.CreateBinaryIntrinsic(llvm::Intrinsic::smax, known_bound(coupling, *coupling.delay), number(0));
}

void CoupledBody::survey_link(source::Span span, Value* from, Value* to, Value* least_delay) {
  llvm::Constant* site = unit.site(span, "this coupling joins nearly all of the network, with no least delay");
  call(ABI(devs_survey_link), {context, site, from, to, least_delay});
}

void CoupledBody::survey_bundle(const Bundle& bundle, Value* from, const std::vector<std::vector<Value*>>& fixed) {
  // Its code runs where its families are, so its messages go on from there.
  for (const ir::ComponentId family : BundleNeeds(program, bundle).anchors) {
    Value* anchor = vertex(*this, devs::FamilyVertex, groups_.at(family).first);
    survey_link(program.couplings[bundle.first()].span, std::exchange(from, anchor), anchor, number(devs::undelayed));
  }
  for (std::size_t index = 0; index < bundle.couplings.size(); ++index) {
    const ir::Coupling& coupling = program.couplings[bundle.couplings[index]];
    const ir::Endpoint& end = coupling.to;
    const LateParts late(program, coupling);
    Value* least = least_delay(coupling);
    Value* element = fixed[index].front();
    if (is_member(program, end)) {
      survey_link(coupling.span, from, vertex_of(coupling, {.element = element}), least);
      continue;
    }
    const PortRef to = destination_of(program, owner_, coupling);
    const ir::Model& model = program.models[to.model];
    Value* port = code(model.atomic() ? 0 : to.port + (to.is_output ? model.inputs.size() : 0));
    Value* receiver = nullptr;
    if (late.any_index)
      receiver = call(ABI(devs_survey_array), {context, groups_.at(*end.component).number, port, least});
    else if (late.port_index && model.coupled())
      receiver = call(ABI(devs_survey_port_array), {context, element, port, least});
    else
      receiver = vertex_of(coupling, {.element = element, .index = end.port_index ? fixed[index].back() : nullptr});
    survey_link(coupling.span, from, receiver, least);
  }
}

void CoupledBody::tie_network(source::Span span) {
  when_surveyed(*this, [&] {
    call(ABI(devs_survey_tie_all),
         {context, unit.site(span, "this is integrated up to every instant of the run, which is then one part")});
  });
}

void CoupledBody::tie_instance(source::Span span, Frame::Action add_observer) {
  when_surveyed(*this, [&] {
    call(ABI(devs_survey_tie), {context, unit.site(span, "this may read all of its model, which is then one part")});
  });
  when_claimed(*this, vertex(*this, devs::InstanceVertex, surroundings.instance), add_observer);
}

} // namespace devsc::codegen
