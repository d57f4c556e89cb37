#include "explore/exploration.h"

#include <algorithm>
#include <utility>

namespace devsc::explore {
namespace {

const Visit& start_of(const Visit& visit) {
  const Visit* start = &visit;
  while (start->previous)
    start = start->previous;
  return *start;
}

Run run_with(evaluate::Value::Items parameters, const Visit& visit) {
  Run run{std::move(parameters), start_of(visit).event.luck};
  for (const Visit* step = &visit; step->previous; step = step->previous)
    run.events.push_back(step->event);
  std::ranges::reverse(run.events);
  if (const Network* network = visit.network)
    run.place = {network->instances.front(), network->instances[visit.instance].path};
  return run;
}

} // namespace

void arrive(evaluate::Machine& machine, const ir::Model& model, const evaluate::Value::Items& parameters,
            Visit& visit) {
  evaluate::Surroundings& around = machine.surroundings();
  around.model = &model;
  visit.state = visit.previous ? follow(machine, visit.previous->state, visit.event, &visit.external_flow)
                               : begin(machine, model, {parameters, visit.event.luck});
  visit.assigned = around.assigned;
}

void note_failure(Exploration& found, const evaluate::Value::Items& parameters, const Visit& visit,
                  const evaluate::Abort& abort) {
  const auto* fault = std::get_if<evaluate::Fault>(&abort.why);
  if (fault && std::ranges::none_of(found.witnesses, [&](const Witness& known) {
        return known.fault.expr == fault->expr && known.fault.stmt == fault->stmt &&
               known.fault.section == fault->section;
      }))
    found.witnesses.push_back({run_with(parameters, visit), *fault});
}

Run run_to(const ir::Model& model, const Visit& visit) {
  evaluate::Value::Items parameters = visit.state.members;
  parameters.resize(model.parameters.size());
  return run_with(std::move(parameters), visit);
}

} // namespace devsc::explore
