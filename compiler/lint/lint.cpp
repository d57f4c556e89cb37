#include "lint/lint.h"

#include "lint/lints.h"
#include "tasks/tasks.h"

#include <set>

namespace devsc::lint {
namespace {

void lint_model(const Subject& subject) {
  find_frozen_draws(subject);
  if (subject.model.coupled())
    return find_duplicate_couplings(subject);
  find_unused_ports(subject);
  find_unentered_variants(subject);
  if (subject.model.atomic()->processes) {
    find_unused_processes(subject);
    find_unused_resources(subject);
    return; // its timer is the scheduler's
  }
  find_timer_restarts(subject);
  find_zero_time_cycle(subject);
}

void lint_networks(const ir::Program& program, const std::set<ir::TypeId>& one_sender_types,
                   explore::Explorer& explorer, source::Diagnostics& diagnostics) {
  std::set<std::pair<source::Span, std::string>> reported;
  for (const explore::Network& network : explorer.networks()) {
    const NetworkSubject subject{program, network, diagnostics, reported};
    find_second_senders(subject, one_sender_types);
    find_lost_exits(subject);
  }
}

} // namespace

void lint(const ir::Program& program, const std::vector<ir::ModelId>& models,
          const std::set<ir::TypeId>& one_sender_types, explore::Explorer& explorer, source::Diagnostics& diagnostics) {
  // A generic model appears once for each set of type arguments, but has one text.
  std::set<source::Span> texts;
  std::vector<ir::ModelId> distinct;
  for (const ir::ModelId id : models)
    if (texts.insert(program.models[id].span).second)
      distinct.push_back(id);

  std::vector<source::Diagnostics> warnings(distinct.size() + 1);
  tasks::run_each(warnings.size(), [&](std::size_t i) {
    if (i == distinct.size())
      return lint_networks(program, one_sender_types, explorer, warnings[i]);
    lint_model({program, distinct[i], program.models[distinct[i]], explorer, warnings[i]});
  });
  for (source::Diagnostics& more : warnings)
    diagnostics.take(std::move(more));
}

} // namespace devsc::lint
