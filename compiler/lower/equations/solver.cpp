#include "lower/equations/solver.h"

#include "devs/equations_info.h"
#include "ir/continuity.h"
#include "lower/equations/slopes.h"
#include "lower/equations/smooth.h"

#include <algorithm>

namespace devsc::lower {
namespace {

TypeId solution_type(Host& host) {
  const std::map<std::string_view, TypeId> types{{"Time", ir::time_type},
                                                 {"Count", ir::int_type},
                                                 {"Flag", ir::bool_type},
                                                 {"Curve", host.list_of(ir::real_type)}};
  ir::Type solution{.kind = ir::TypeKind::Struct, .name = "(solution)", .origin = host.model.span};
#define DEVS_ADD_FIELD(type, name) solution.fields.push_back({#name, types.at(#type)});
  DEVS_SOLUTION(DEVS_ADD_FIELD)
#undef DEVS_ADD_FIELD
  return host.program.types.intern(std::move(solution));
}

bool is_continuous(const Host& host, ir::FunctionId function) {
  return ir::reads_continuous(host.atomic, ir::footprint(host.program, host.program.functions[function].body));
}

ExprId never(const Builder& builder) { return builder.integer(devs::infinity, ir::time_type); }

} // namespace

Solver::Solver(Host& host, const Machines& all)
    : host_(host), equations_(*host.atomic.equations), written_idle_(host.atomic.idle) {
  for (const Machine& machine : all.machines)
    for (const Condition& condition : machine.conditions)
      if (ir::reads_continuous(host.atomic, ir::footprint(host.program, condition.test)))
        points_.insert(condition.point);
  equations_.solution = host.add_field("solution", solution_type(host));
  for (const ir::Equation& equation : equations_.all) {
    reader_.functions.push_back(equation.rate);
    reader_.members.insert(equation.member);
    if (equation.is_array && !lengths_.contains(equation.member))
      lengths_[equation.member] =
          host.add_field("length of " + host.atomic.members[equation.member].name, ir::int_type);
  }
  reader_.notice = host.define_section("disturb", ir::signal_type, [&](const Builder& builder) {
    return ir::Block{builder.assign(solution_field(builder, "is_disturbed"), builder.boolean(true))};
  });
}

ExprId Solver::solution_field(const Builder& builder, std::string_view name) const {
  const ExprId solution = host_.member(builder, equations_.solution);
  const std::vector<ir::Field>& fields = host_.program.types[builder.type_of(solution)].fields;
  return builder.field(solution, std::ranges::find(fields, name, &ir::Field::name) - fields.begin());
}

ir::Block Solver::for_each_waiter(const Builder& builder, const std::function<StmtId(ExprId, ExprId)>& action) const {
  ir::Block block;
  for (const std::uint32_t point : points_) {
    const Builder::Local lookout =
        builder.declare(block, ir::int_type, host_.cell(builder, "channels", builder.integer(point), "first"));
    block.push_back(
        builder.statement(StmtKind::While, {builder.test(Op::NotEqual, lookout, builder.integer(nil))}, 0,
                          {action(host_.cell(builder, "lookouts", lookout, "process"), builder.integer(point)),
                           builder.assign(lookout, host_.cell(builder, "lookouts", lookout, "after"))}));
  }
  return block;
}

/// A list keeps the length that it has at the solver's first step.
ir::Block Solver::keep_lengths(const Builder& builder) {
  ir::Block block;
  for (const auto& [list, kept] : lengths_) {
    const Builder at = builder.at(std::ranges::find(equations_.all, list, &ir::Equation::member)->span);
    const auto length = [&] { return at.length(host_.member(at, list)); };
    block.push_back(at.only_if(at.test(Op::Equal, solution_field(at, "length"), at.integer(0, ir::time_type)),
                               {at.assign(host_.member(at, kept), length())}));
    block.push_back(
        at.illegal_unless(at.test(Op::Equal, host_.member(at, kept), length()),
                          "`" + host_.atomic.members[list].name + "` has an equation, so its length may not change"));
  }
  return block;
}

void Solver::make_copies() {
  Copies smooth(host_, " (smooth)", make_smooth), linked(host_, " (linked)", add_slopes);
  const auto root = [&](Copies& copies, ir::FunctionId source) {
    return equations_.copies.emplace_back(copies.of(source));
  };
  for (ir::Equation& equation : equations_.all) {
    equation.smooth_rate = root(smooth, equation.rate);
    equation.linked_rate = root(linked, equation.rate);
  }
  for (std::size_t number = 0; number < host_.atomic.watches.size(); ++number)
    if (const ir::Watch& watch = host_.atomic.watches[number]; is_continuous(host_, watch.value))
      equations_.watches[number] = {root(smooth, watch.value),
                                    watch.weight ? std::optional(root(smooth, *watch.weight)) : std::nullopt};

  std::vector<ir::FunctionId> invariants = host_.atomic.invariants;
  std::erase_if(invariants, [&](ir::FunctionId invariant) { return !is_continuous(host_, invariant); });
  if (points_.empty() && invariants.empty())
    return;
  equations_.conditions = host_.define_section("continuous conditions", ir::signal_type, [&](const Builder& builder) {
    ir::Block body = for_each_waiter(builder, [&](ExprId process, ExprId point) {
      return builder.evaluate(builder.call(smooth.of(host_.scheduler_function("holds")), {point, process}));
    });
    for (const ir::FunctionId invariant : invariants)
      body.push_back(builder.evaluate(builder.call(smooth.of(invariant))));
    return body;
  });
  equations_.copies.push_back(*equations_.conditions);
}

void Solver::join_time_advance() {
  const ir::FunctionId scheduled = *host_.atomic.time_advance;
  host_.atomic.time_advance = host_.define_section("ta with the solver", ir::time_type, [&](const Builder& builder) {
    ir::Block body;
    const Builder::Local due = builder.declare(body, solution_field(builder, "due"));
    const auto now = [&] { return builder.make(Op::Now, ir::time_type); };
    // It is overdue only while its planning is put off.
    body.push_back(builder.only_if(
        builder.test(Op::Or, builder.test(Op::Equal, due, never(builder)), builder.test(Op::LessEqual, due, now())),
        {builder.leave({builder.call(scheduled)})}));
    body.push_back(builder.leave({builder.make(
        Op::Min, ir::time_type, {builder.call(scheduled), builder.make(Op::Subtract, ir::time_type, {due, now()})})}));
    return body;
  });
}

/// The solver's steps keep a run going only for the sake of a process that waits on them.
void Solver::join_idle(const std::function<ExprId(const Builder&)>& is_quiet) {
  const std::optional<ir::FunctionId> scheduled = host_.atomic.idle;
  host_.atomic.idle = host_.add_function("idle with the solver", {}, ir::bool_type);
  const ir::FunctionId rests = host_.define_section("rests", ir::bool_type, [&](const Builder& builder) {
    ir::Block body;
    const Builder::Local is_still =
        builder.declare(body, builder.test(Op::And, is_quiet(builder),
                                           builder.test(Op::Equal, host_.call(builder, "time_to_go"), never(builder))));
    append(body, for_each_waiter(builder, [&](ExprId process, ExprId) {
             return builder.only_if(host_.cell(builder, "processes", process, "is_background"),
                                    {builder.assign(is_still, builder.boolean(false))},
                                    {builder.leave({builder.boolean(false)})});
           }));
    body.push_back(builder.leave({scheduled ? builder.test(Op::Or, is_still, builder.call(*scheduled)) : is_still}));
    return body;
  });
  ir::Function& idle = host_.program.functions[*host_.atomic.idle];
  const Builder builder(host_.program, idle, idle.span);
  idle.body = {builder.leave(
      {written_idle_ ? builder.test(Op::Or, builder.call(*written_idle_), builder.call(rests)) : builder.call(rests)})};
}

void Solver::join_sections(const std::function<ExprId(const Builder&)>& is_quiet) {
  make_copies();
  const ir::FunctionId follow = host_.define_section("follow the curve", ir::signal_type, [&](const Builder& builder) {
    ir::Block body{builder.evaluate(builder.service(ir::Service::FollowCurve, ir::signal_type))};
    for (const std::uint32_t point : points_)
      body.push_back(host_.run(builder, "touch", {builder.integer(point)}));
    return body;
  });
  host_.atomic.turn.insert(host_.atomic.turn.begin(), {ir::Move::Transition::Prepare, ir::Move::When::Always, follow});

  // With something to send there is another transition at once, which can plan for both.
  ir::Function& internal = host_.program.functions[*host_.atomic.internal];
  const Builder builder(host_.program, internal, internal.span);
  ir::Block plan = keep_lengths(builder);
  plan.push_back(builder.evaluate(builder.service(ir::Service::PlanStep, ir::signal_type)));
  internal.body.push_back(builder.only_if(is_quiet(builder), std::move(plan)));
  join_time_advance();
  join_idle(is_quiet);
}

} // namespace devsc::lower
