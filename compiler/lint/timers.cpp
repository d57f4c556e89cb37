#include "evaluate/text.h"
#include "ir/footprint.h"
#include "ir/walk.h"
#include "lint/codes.h"
#include "lint/lints.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace devsc::lint {
namespace {

using explore::Visit;

constexpr std::size_t longest_cycle = 32;

ir::Footprint footprint_of(const ir::Program& program, std::optional<ir::FunctionId> section) {
  return section ? ir::footprint(program, program.functions[*section].body) : ir::Footprint();
}

bool same_members(const std::set<std::uint32_t>& members, const evaluate::TotalState& a,
                  const evaluate::TotalState& b) {
  return std::ranges::all_of(members, [&](std::uint32_t i) { return compare(a.members[i], b.members[i]) == 0; });
}

bool minds_the_timer(const ir::Footprint& handler) {
  return handler.statements.contains(ir::StmtKind::Keep) || handler.ops.contains(ir::Op::Elapsed) ||
         handler.ops.contains(ir::Op::Remaining);
}

/// Whether input on this port alone, or any for a handler of whole bags, ran the handler to its end while a timer was
/// running, and left `ta` as it was. To assign what `ta` reads is to set the timer on purpose.
bool restarts_timer(const Visit& visit, std::optional<std::uint32_t> port, const ir::Footprint& lifespan) {
  const evaluate::Step& step = visit.event.step;
  if (visit.external_flow != evaluate::Flow::Next || step.imminent)
    return false;
  const evaluate::TotalState& before = visit.previous->state;
  const bool was_running = before.lifespan != devs::infinity && (before.elapsed > 0 || step.time > before.now);
  return was_running && visit.state.lifespan == before.lifespan &&
         (!port || (step.bag.front().port == port && step.bag.back().port == port)) &&
         std::ranges::none_of(lifespan.members, [&](std::uint32_t i) { return visit.assigned[i]; });
}

/// The members that decide what `ta` and δint do: not a counter or a log that δint only adds to.
std::set<std::uint32_t> steering_members(const Subject& subject) {
  const ir::Program& program = subject.program;
  const ir::Atomic& atomic = *subject.model.atomic();
  std::set<std::uint32_t> members = footprint_of(program, atomic.time_advance).members;
  if (!atomic.internal)
    return members;
  std::set<const ir::Expr*> only_written;
  const auto on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) {
    if (stmt.kind == ir::StmtKind::Assign)
      only_written.insert(&ir::root_of(program, stmt.operands[0]));
  };
  const auto on_expr = [&](ir::ExprId, const ir::Expr& expr) {
    if (expr.op == ir::Op::Push)
      only_written.insert(&ir::root_of(program, expr.operands[0]));
    if (expr.op == ir::Op::Member && !only_written.contains(&expr))
      members.insert(expr.value);
  };
  for (const ir::FunctionId function : ir::reachable_functions(program, {*atomic.internal}))
    ir::walk(program, program.functions[function].body, {on_expr, on_stmt});
  return members;
}

/// The internal events that lead from the state, in no time and with no draw, to one that they have been in before.
std::vector<explore::Event> find_cycle(evaluate::Machine& machine, const evaluate::TotalState& from,
                                       const std::set<std::uint32_t>& steering) {
  const explore::Event event{{from.now, true}};
  std::vector<evaluate::TotalState> states{from};
  try {
    while (states.size() <= longest_cycle) {
      evaluate::TotalState next = explore::follow(machine, states.back(), event);
      if (next.lifespan != 0 || next.stopped || machine.surroundings().stream->state != event.luck)
        break;
      if (std::ranges::any_of(states, [&](const auto& earlier) { return same_members(steering, earlier, next); }))
        return {states.size(), event};
      states.push_back(std::move(next));
    }
  } catch (const evaluate::Abort&) {
    return {};
  }
  return {};
}

} // namespace

void find_timer_restarts(const Subject& subject) {
  const ir::Program& program = subject.program;
  const ir::Atomic& atomic = *subject.model.atomic();
  const ir::Footprint lifespan = footprint_of(program, atomic.time_advance);
  if (!atomic.time_advance || lifespan.ops.contains(ir::Op::Now))
    return;
  for (std::uint32_t port = 0; port < subject.model.inputs.size(); ++port) {
    const auto handler = atomic.external ? atomic.external : atomic.handlers[port];
    if (!handler || minds_the_timer(footprint_of(program, handler)))
      continue;
    const std::deque<Visit>& visits = subject.explorer.in_use(subject.id).visits;
    const auto restart = std::ranges::find_if(visits, [&](const Visit& visit) {
      return restarts_timer(visit, atomic.external ? std::nullopt : std::optional(port), lifespan);
    });
    if (restart == visits.end())
      continue;
    subject.diagnostics
        .warning(codes::timer_restart, program.functions[*handler].span,
                 fmt::format("this input restarts a running timer of {}, so the next internal transition is put off",
                             evaluate::time_text(program, restart->state.lifespan)))
        .with_note(explore::story(program, subject.model, explore::run_to(subject.model, *restart)))
        .with_help("end with `keep;` to let the timer run on, or with `return;` if it should start again");
    if (atomic.external)
      return;
  }
}

void find_zero_time_cycle(const Subject& subject) {
  const auto time_advance = subject.model.atomic()->time_advance;
  if (!time_advance)
    return;
  const std::set<std::uint32_t> steering = steering_members(subject);
  evaluate::Machine machine(subject.program, explore::run_limits);
  machine.refuel(explore::run_limits.fuel / 4);
  machine.surroundings().model = &subject.model;
  for (const Visit* visit : subject.explorer.in_use(subject.id).possible_stalls) {
    if (visit->state.stopped || machine.fuel() <= 0)
      continue;
    const std::vector<explore::Event> cycle = find_cycle(machine, visit->state, steering);
    if (cycle.empty())
      continue;
    explore::Run run = explore::run_to(subject.model, *visit);
    run.events.insert(run.events.end(), cycle.begin(), cycle.end());
    subject.diagnostics
        .warning(codes::zero_time_cycle, subject.program.functions[*time_advance].span,
                 fmt::format("`{}` can repeat `δint` for ever while `ta` stays 0, so time cannot advance",
                             subject.model.name))
        .with_note(explore::story(subject.program, subject.model, run))
        .with_help("make `δint` lead to a state whose `ta` is positive or `inf`");
    return;
  }
}

} // namespace devsc::lint
