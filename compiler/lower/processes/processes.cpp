#include "lower/processes/processes.h"

#include "ir/footprint.h"
#include "ir/services.h"
#include "ir/walk.h"
#include "lower/equations/solver.h"
#include "lower/processes/conditions.h"
#include "lower/processes/sections.h"

#include <algorithm>
#include <array>
#include <utility>

namespace devsc::lower {
namespace {

/// A machine for each process that is started from anywhere. The processes as written are then of no more use.
std::vector<Machine> expand_all(Host& host, Usage& usage) {
  std::set<ir::FunctionId> started;
  const std::vector<ir::FunctionId> written = host.own_functions();
  for (const ir::FunctionId id : written)
    started.merge(started_by(host.program, id));
  std::vector<Machine> machines;
  machines.reserve(started.size());
  // Snapshots number the points in the order of the text.
  std::vector in_order(started.begin(), started.end());
  std::ranges::sort(in_order, {}, [&](ir::FunctionId id) { return host.program.functions[id].span; });
  for (const ir::FunctionId process : in_order)
    machines.push_back(expand(host, process, usage));
  for (const ir::FunctionId id : written)
    if (host.program.functions[id].is_process)
      host.program.functions[id].body.clear();
  return machines;
}

/// Gives whether any process draws. One has a stream only if it does, or starts one that has.
bool add_frames(Host& host, Machines& all) {
  std::set<ir::FunctionId> drawing;
  std::vector<std::set<ir::FunctionId>> started;
  for (const Machine& machine : all.machines) {
    started.push_back(started_by(host.program, machine.function));
    if (ir::footprint(host.program, host.program.functions[machine.function].body).ops.contains(Op::Draw))
      drawing.insert(machine.process);
  }
  std::set<ir::FunctionId> with_streams = drawing;
  const auto has_stream = [&](ir::FunctionId process) { return with_streams.contains(process); };
  for (std::size_t known = 0; std::exchange(known, with_streams.size()) != with_streams.size();)
    for (std::size_t index = 0; index < started.size(); ++index)
      if (std::ranges::any_of(started[index], has_stream))
        with_streams.insert(all.machines[index].process);
  for (std::size_t index = 0; index < started.size(); ++index) {
    std::erase_if(started[index], std::not_fn(has_stream));
    all.frames.emplace_back(host, all.machines[index], started[index], drawing.contains(all.machines[index].process));
  }
  return !drawing.empty();
}

void supply_services(Host& host, bool has_streams) {
  using enum ir::Service;
  for (const ir::Service service : {Stream, SetStream, DeriveKey, MostTurns, DueAfter, IsTraced, Trace, IsMeasured,
                                    SetLevel, RecordSample, FailInALoop, FailWithTooMany}) {
    const std::string name(name_of(service));
    const ir::Function& function = host.program.functions[host.scheduler_function(name)];
    host.supply(name, [&](const Builder& builder) {
      std::vector<ExprId> operands;
      operands.reserve(function.parameter_count);
      for (std::uint32_t index = 0; index < function.parameter_count; ++index)
        operands.push_back(builder.known(index));
      const ExprId result = !has_streams && (service == Stream || service == SetStream)
                                ? builder.integer(0, function.result)
                                : builder.service(service, function.result, std::move(operands));
      return ir::Block{function.result == ir::signal_type ? builder.evaluate(result) : builder.leave({result})};
    });
  }
}

void supply_dispatch(Host& host, const Machines& all) {
  const auto by_machine = [&](const Builder& builder, const std::function<ir::Block(std::size_t)>& arm) {
    ir::Block body;
    const ExprId point = builder.declare(body, host.cell(builder, "processes", builder.known(0), "point"));
    append(body, all.choose(builder, point, arm));
    return body;
  };
  host.supply("go_on", [&](const Builder& builder) {
    return by_machine(builder, [&](std::size_t index) {
      return ir::Block{builder.evaluate(builder.call(all.machines[index].function, {builder.known(0)}))};
    });
  });
  host.supply("discard_frame", [&](const Builder& builder) {
    return by_machine(builder, [&](std::size_t index) {
      ir::Block arm;
      if (const Frames& frames = all.frames[index]; frames.exist())
        frames.discard(builder, frames.find(builder, builder.known(0), arm), arm);
      return arm;
    });
  });
  host.supply("precedes", [&](const Builder& builder) {
    return ir::Block{builder.leave({builder.test(Op::Less, builder.known(0), builder.known(1))})};
  });
}

void lower_resource_uses(Host& host, ir::Function& function) {
  ir::Program& program = host.program;
  ir::walk(program, function.body, {.on_expr = [&](ExprId id, const ir::Expr& expr) {
             const Builder builder(program, function, expr.span);
             constexpr std::array counts{"capacity", "busy", "waiting"};
             if (expr.op == Op::ResourceCount)
               program.exprs[id] = program.exprs[host.cell(builder, "resources", expr.operands[0],
                                                           counts.at(expr.value % ir::resource_counts))];
             else if (expr.op == Op::ChosenResource)
               program.exprs[id] = program.exprs[host.call(builder, "chosen_resource")];
           }});
  rewrite_statements(program, function.body, [&](StmtId id, ir::Block& into) {
    const ir::Stmt& stmt = program.stmts[id];
    if (act_of(stmt) != ir::Act::SetCapacity)
      return into.push_back(id);
    const Builder builder(program, function, stmt.span);
    const Builder::Local resource = builder.declare(into, stmt.operands[0]);
    into.push_back(host.run(builder, "set_capacity", {resource, stmt.operands[1]}));
  });
}

} // namespace

void lower_processes(ir::Program& program, ir::ModelId model) {
  Host host(program, model);
  Usage usage;
  Machines all{expand_all(host, usage)};
  for (Machine& machine : all.machines)
    find_live_locals(program, machine);
  supply_services(host, add_frames(host, all));
  for (std::size_t index = 0; index < all.machines.size(); ++index) {
    make_resumable(host, all.machines[index], all.frames[index]);
    host.processes.segments.push_back(all.machines[index].function);
  }
  supply_dispatch(host, all);
  lower_starts(host, all);
  define_mailboxes(host);
  std::optional<Solver> solver;
  if (host.atomic.equations)
    solver.emplace(host, all);
  const std::int64_t channels = lower_conditions(host, all, usage, solver ? solver->as_reader() : Reader());
  for (const ir::FunctionId id : host.own_functions())
    lower_resource_uses(host, program.functions[id]);

  const bool has_background = std::ranges::any_of(
      all.machines, [&](const Machine& each) { return program.functions[each.process].is_background; });
  host.set_feature("has_resources", !host.processes.resources.empty());
  host.set_feature("has_joint_requests", usage.joint_requests);
  host.set_feature("has_attempts", usage.attempts);
  host.set_feature("has_whens", usage.whens);
  host.set_feature("has_preemption", usage.preemption);
  host.set_feature("has_families", usage.families);
  host.set_feature("has_background", has_background);
  const Outbox outbox(host);
  define_sections(host, outbox, channels, has_background);
  if (solver)
    solver->join_sections([&](const Builder& builder) { return outbox.is_quiet(builder); });
}

} // namespace devsc::lower
