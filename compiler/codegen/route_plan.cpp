#include "codegen/route_plan.h"

#include "devs/abi.h"

#include <algorithm>

namespace devsc::codegen {
namespace {

PortRef port_of(const ir::Program& program, ir::ModelId owner, const ir::Endpoint& end, bool is_source) {
  return {.model = end.component ? program.components[*end.component].model : owner,
          .is_output = end.component.has_value() == is_source,
          .port = end.port};
}

} // namespace

PortRef source_of(const ir::Program& program, ir::ModelId owner, const ir::Coupling& coupling) {
  return port_of(program, owner, coupling.from, true);
}

PortRef destination_of(const ir::Program& program, ir::ModelId owner, const ir::Coupling& coupling) {
  return port_of(program, owner, coupling.to, false);
}

ir::TypeId message_type(const ir::Program& program, const Bundle& bundle) {
  return source_of(program, bundle.owner, program.couplings[bundle.first()]).in(program).type;
}

RoutePlan::RoutePlan(const ir::Program& program, const std::vector<ir::ModelId>& models)
    : program_(program), kinds_(1) {
  for (std::uint32_t port = 0; port < program.models[*program.top].outputs.size(); ++port)
    ends_[{.model = *program.top, .is_output = true, .port = port}].push_back(devs::top_output_route);
  for (const ir::ModelId id : models) {
    const ir::Model& model = program.models[id];
    if (model.coupled()) {
      for (const Bundle& bundle : bundles_of(program, id))
        add_bundle(bundle);
      continue;
    }
    for (std::uint32_t port = 0; port < model.inputs.size(); ++port) {
      const PortRef input{.model = id, .is_output = false, .port = port};
      ends_[input].push_back(input_kinds_[input] = kinds_.size());
      kinds_.push_back({.input = input});
    }
  }
}

void RoutePlan::add_bundle(const Bundle& bundle) {
  const PortRef from = source_of(program_, bundle.owner, program_.couplings[bundle.first()]);
  if (!is_computed(program_, bundle)) {
    onward_[from].push_back(destination_of(program_, bundle.owner, program_.couplings[bundle.first()]));
    return;
  }
  ends_[from].push_back(bundle_kinds_[bundle.first()] = kinds_.size());
  kinds_.push_back({.bundle = bundle});
  for (const ir::CouplingId id : bundle.couplings)
    if (const ir::Coupling& coupling = program_.couplings[id]; coupling.action == ir::Coupling::Action::Send)
      if (const PortRef to = destination_of(program_, bundle.owner, coupling); program_.models[to.model].coupled())
        resumed_.insert(to);
}

std::set<std::uint32_t> RoutePlan::kinds_from(PortRef port) const {
  std::set<std::uint32_t> found;
  std::set<PortRef> seen;
  for (std::vector<PortRef> pending{port}; !pending.empty();) {
    const PortRef next = pending.back();
    pending.pop_back();
    if (!seen.insert(next).second)
      continue;
    if (const auto ends = ends_.find(next); ends != ends_.end())
      found.insert(ends->second.begin(), ends->second.end());
    if (const auto onward = onward_.find(next); onward != onward_.end())
      pending.insert(pending.end(), onward->second.begin(), onward->second.end());
  }
  return found;
}

std::vector<const RouteKind*> RoutePlan::kinds_reached(ir::ModelId sender) const {
  std::vector<PortRef> pending(program_.models[sender].outputs.size());
  for (std::uint32_t port = 0; port < pending.size(); ++port)
    pending[port] = {.model = sender, .is_output = true, .port = port};
  std::set<std::uint32_t> seen;
  std::vector<const RouteKind*> reached;
  while (!pending.empty()) {
    const std::set<std::uint32_t> numbers = kinds_from(pending.back());
    pending.pop_back();
    for (const std::uint32_t number : numbers) {
      if (!seen.insert(number).second)
        continue;
      if (const std::optional<Bundle>& bundle = reached.emplace_back(&kinds_[number])->bundle)
        for (const ir::CouplingId id : bundle->couplings)
          if (const ir::Coupling& coupling = program_.couplings[id];
              coupling.action == ir::Coupling::Action::Send && !coupling.delay)
            pending.push_back(destination_of(program_, bundle->owner, coupling));
    }
  }
  return reached;
}

std::vector<PortRef> RoutePlan::inputs_reached(ir::ModelId sender) const {
  std::vector<PortRef> inputs;
  for (const RouteKind* kind : kinds_reached(sender))
    if (kind->input)
      inputs.push_back(*kind->input);
  return inputs;
}

bool RoutePlan::may_post(ir::ModelId sender) const {
  const auto is_delayed = [&](ir::CouplingId id) { return program_.couplings[id].delay.has_value(); };
  return std::ranges::any_of(kinds_reached(sender), [&](const RouteKind* kind) {
    return kind->bundle && std::ranges::any_of(kind->bundle->couplings, is_delayed);
  });
}

bool RoutePlan::needs_details(const std::set<std::uint32_t>& kinds) const {
  if (kinds.size() != 1)
    return !kinds.empty();
  if (*kinds.begin() == devs::top_output_route)
    return std::ranges::any_of(program_.models[*program_.top].outputs, &ir::Port::is_array);
  const RouteKind& only = kinds_[*kinds.begin()];
  return only.input && only.input->in(program_).is_array;
}

} // namespace devsc::codegen
