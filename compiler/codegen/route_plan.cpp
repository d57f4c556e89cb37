#include "codegen/route_plan.h"

#include "codegen/facts.h"
#include "devs/abi.h"
#include "ir/walk.h"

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

RoutePlan::RoutePlan(const ir::Program& program, const std::vector<ir::ModelId>& models)
    : program_(program), kinds_(1) {
  for (std::uint32_t port = 0; port < program.models[*program.top].outputs.size(); ++port)
    ends_[{.model = *program.top, .is_output = true, .port = port}].push_back(devs::top_output_route);
  for (const ir::ModelId id : models) {
    const ir::Model& model = program.models[id];
    if (const ir::Coupled* coupled = model.coupled()) {
      ir::walk(program, program.functions[coupled->body].body, {.on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) {
                 if (stmt.kind == ir::StmtKind::Couple)
                   add_coupling(id, ir::CouplingId{stmt.value});
               }});
      continue;
    }
    for (std::uint32_t port = 0; port < model.inputs.size(); ++port) {
      const PortRef input{.model = id, .is_output = false, .port = port};
      ends_[input].push_back(input_kinds_[input] = kinds_.size());
      kinds_.push_back({.input = input});
    }
  }
}

void RoutePlan::add_coupling(ir::ModelId owner, ir::CouplingId id) {
  const ir::Coupling& coupling = program_.couplings[id];
  const PortRef from = source_of(program_, owner, coupling), to = destination_of(program_, owner, coupling);
  if (!is_computed(program_, owner, coupling)) {
    onward_[from].push_back(to);
    return;
  }
  ends_[from].push_back(coupling_kinds_[id] = kinds_.size());
  kinds_.push_back({.coupling = id, .owner = owner});
  if (program_.models[to.model].coupled())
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

std::vector<PortRef> RoutePlan::inputs_reached(ir::ModelId sender) const {
  std::vector<PortRef> pending, inputs;
  for (std::uint32_t port = 0; port < program_.models[sender].outputs.size(); ++port)
    pending.push_back({.model = sender, .is_output = true, .port = port});
  std::set<std::uint32_t> seen;
  while (!pending.empty()) {
    const std::set<std::uint32_t> numbers = kinds_from(pending.back());
    pending.pop_back();
    for (const std::uint32_t number : numbers) {
      if (!seen.insert(number).second)
        continue;
      if (const RouteKind& kind = kinds_[number]; kind.input)
        inputs.push_back(*kind.input);
      else if (kind.coupling)
        pending.push_back(destination_of(program_, kind.owner, program_.couplings[*kind.coupling]));
    }
  }
  return inputs;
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
