#include "lower/processes/conditions.h"

#include "ir/footprint.h"
#include "ir/walk.h"
#include "lower/processes/copy.h"

#include <algorithm>
#include <utility>

namespace devsc::lower {
namespace {

/// Takes the row of a process and a point.
ir::FunctionId define_test(Host& host, const Machine& machine, const Frames& frames) {
  const ir::Function& source = host.program.functions[machine.function];
  const ir::FunctionId id = host.add_function(source.name.substr(host.model.full_name.size() + 1) + " conditions",
                                              {ir::int_type, ir::int_type}, ir::bool_type);
  ir::Function& function = host.program.functions[id];
  const auto shift = static_cast<std::uint32_t>(function.locals.size());
  function.locals.insert(function.locals.end(), source.locals.begin(), source.locals.end());
  for (const Condition& condition : machine.conditions) {
    const ir::Point& point = host.processes.points[condition.point - 1];
    const Builder builder(host.program, function, point.span);
    ir::Block arm;
    if (!host.processes.calls.empty())
      arm.push_back(builder.assign(host.member(builder, "calling"), builder.integer(point.call ? *point.call : nil)));
    frames.read(builder, builder.known(0), ir::free_locals(host.program, {condition.test}), shift, arm);
    arm.push_back(builder.leave({Copier{host.program, shift}(condition.test)}));
    function.body.push_back(
        builder.only_if(builder.test(Op::Equal, builder.known(1), builder.integer(condition.point)), std::move(arm)));
  }
  const Builder builder(host.program, function, source.span);
  function.body.push_back(builder.leave({builder.boolean(false)}));
  host.processes.segments.push_back(id);
  return id;
}

/// Puts a call of the scheduler before each change that a condition could notice.
class Notices {
public:
  Notices(Host& host, const Machines& all, const Usage& usage, const Reader& other)
      : host_(host), program_(host.program), accesses_(usage.accesses), other_notice_(other.notice) {
    for (const std::uint32_t member : other.members)
      readers_[member].insert(other_reader);
    for (const ir::FunctionId function : other.functions)
      add_reads(program_.functions[function].body, other_reader);
    for (const Machine& machine : all.machines)
      for (const Condition& condition : machine.conditions)
        if (!machine.receive_points.contains(condition.point))
          add_reads(condition.test, condition.point);
  }

  std::int64_t channel_of_access(std::size_t access) const {
    return std::ssize(host_.processes.points) + 1 + static_cast<std::int64_t>(access);
  }
  bool are_resources_read() const { return !resource_readers_.empty(); }

  void add_to(ir::Function& function) {
    rewrite_statements(program_, function.body, [&](StmtId id, ir::Block& into) {
      ir::Stmt& stmt = program_.stmts[id];
      const Builder builder(program_, function, stmt.span);
      std::vector<std::pair<ExprId, ir::Expr*>>
          places; // each with the operation that changes it, unless it is assigned
      if (stmt.kind == StmtKind::Assign)
        places.emplace_back(stmt.operands[0], nullptr);
      for (const ExprId operand : stmt.operands)
        ir::walk(program_, operand, {.on_expr = [&](ExprId part, const ir::Expr& expr) {
                   if (ir::changes_place(expr.op))
                     places.emplace_back(expr.operands[0], &program_.exprs[part]);
                 }});
      ir::Block notices;
      for (const auto& [place, change] : places)
        add_notices(builder, place, change, notices);
      // A process may be suspended between two rounds of a loop.
      if (stmt.kind == StmtKind::While && !notices.empty())
        stmt.operands[0] = builder.after(std::move(notices), stmt.operands[0]);
      else
        append(into, notices);
      into.push_back(id);
    });
  }

  /// For the resource in the first parameter.
  ir::Block for_resource(const Builder& builder) const {
    ir::Block block;
    for (const auto& [declaration, points] : resource_readers_) {
      const ir::Resource& resource = host_.processes.resources[declaration];
      const ExprId offset =
          builder.make(Op::Subtract, ir::int_type, {builder.known(0), host_.member(builder, resource.first_member)});
      const Builder::Local element = builder.declare(block, offset);
      block.push_back(
          builder.only_if(builder.test(Op::And, builder.test(Op::GreaterEqual, element, builder.integer(0)),
                                       builder.test(Op::Less, element, host_.member(builder, resource.size_member))),
                          touch(builder, points)));
    }
    return block;
  }

private:
  /// Stands among the points for the Reader.
  static constexpr std::uint32_t other_reader = 0;

  void add_reads(const auto& code, std::uint32_t point) {
    std::vector<ir::FunctionId> called;
    const ir::Visitor visitor{.on_expr = [&](ExprId, const ir::Expr& expr) {
      if (expr.op == Op::Member)
        readers_[expr.value].insert(point);
      else if (expr.op == Op::ResourceCount)
        resource_readers_[expr.value / ir::resource_counts].insert(point);
      else if (expr.op == Op::Call)
        called.push_back(static_cast<ir::FunctionId>(expr.value));
    }};
    ir::walk(program_, code, visitor);
    for (const ir::FunctionId function : ir::reachable_functions(program_, called))
      ir::walk(program_, program_.functions[function].body, visitor);
  }

  ir::Block touch(const Builder& builder, const std::set<std::uint32_t>& channels) const {
    ir::Block block;
    for (const std::uint32_t channel : channels)
      block.push_back(channel == other_reader ? builder.evaluate(builder.call(other_notice_))
                                              : host_.run(builder, "touch", {builder.integer(channel)}));
    return block;
  }

  void add_notices(const Builder& builder, ExprId place, ir::Expr* change, ir::Block& into) {
    std::vector<ir::Expr*> steps{&program_.exprs[place]};
    while (steps.front()->op != Op::Member && steps.front()->op != Op::Local)
      steps.insert(steps.begin(), &program_.exprs[steps.front()->operands[0]]);
    const ir::Expr& root = *steps.front();
    steps.erase(steps.begin());
    if (root.op != Op::Member)
      return;
    append(into, touch(builder, readers_[root.value]));
    for (std::size_t number = 0; number < accesses_.size(); ++number)
      if (accesses_[number].member == root.value && overlaps(accesses_[number], steps))
        add_notice(builder, number, steps, change, into);
  }

  static bool overlaps(const ReceiveAccess& access, const std::vector<ir::Expr*>& steps) {
    for (std::size_t i = 0; i < steps.size() && i < access.steps.size(); ++i)
      if (steps[i]->op == Op::Field && steps[i]->value != access.steps[i])
        return false;
    return true;
  }

  void add_notice(const Builder& builder, std::size_t number, const std::vector<ir::Expr*>& steps, ir::Expr* change,
                  ir::Block& into) const {
    const ReceiveAccess& access = accesses_[number];
    if (!access.is_addressed)
      return into.push_back(host_.run(builder, "touch", {builder.integer(channel_of_access(number))}));
    const ExprId which = builder.integer(static_cast<std::int64_t>(number));
    const std::size_t first_index = std::ranges::find(access.steps, ReceiveAccess::any_index) - access.steps.begin();
    const bool changes_the_indexed = change != nullptr && first_index == steps.size();
    if (changes_the_indexed && change->op == Op::Push) // nobody waits at the new index
      return;
    const bool removes_a_key = changes_the_indexed && change->op == Op::Remove &&
                               program_.types.kind(builder.type_of(change->operands[0])) == ir::TypeKind::Map;
    if (first_index >= steps.size() && !removes_a_key)
      return into.push_back(host_.run(builder, "touch_path", {which}));
    ExprId& key = (removes_a_key ? change : steps[first_index])->operands[1];
    const Builder::Local index = builder.local(builder.type_of(key));
    const ExprId number_of_index =
        program_.types.kind(index.type) == ir::TypeKind::Int ? index : builder.make(Op::Ordinal, ir::int_type, {index});
    key = builder.bind(index, key, builder.after({host_.run(builder, "touch_at", {which, number_of_index})}, index));
  }

  Host& host_;
  ir::Program& program_;
  const std::vector<ReceiveAccess>& accesses_;
  ir::FunctionId other_notice_;
  std::map<std::int64_t, std::set<std::uint32_t>> readers_, resource_readers_; ///< points, by member and by declaration
};

} // namespace

std::int64_t lower_conditions(Host& host, const Machines& all, const Usage& usage, const Reader& other) {
  Notices notices(host, all, usage, other);
  for (const ir::FunctionId id : host.own_functions())
    notices.add_to(host.program.functions[id]);
  for (const auto& [channel, access] : usage.fixed_channels)
    host.program.exprs[channel].value = notices.channel_of_access(access);
  host.supply("touch_readers", [&](const Builder& builder) { return notices.for_resource(builder); });
  host.supply("holds", [&](const Builder& builder) {
    ir::Block body = all.choose(builder, builder.known(0), [&](std::size_t index) {
      if (all.machines[index].conditions.empty())
        return ir::Block();
      const ir::FunctionId test = define_test(host, all.machines[index], all.frames[index]);
      return ir::Block{builder.leave(
          {builder.call(test, {host.cell(builder, "processes", builder.known(1), "frame"), builder.known(0)})})};
    });
    body.push_back(builder.leave({builder.boolean(false)}));
    return body;
  });
  const bool has_conditions =
      std::ranges::any_of(all.machines, [](const Machine& each) { return !each.conditions.empty(); });
  host.set_feature("has_conditions", has_conditions);
  host.set_feature("conditions_read_resources", notices.are_resources_read());
  return has_conditions ? notices.channel_of_access(usage.accesses.size()) : 0;
}

} // namespace devsc::lower
