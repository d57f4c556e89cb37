// A machine keeps the shape of its process. Its local `at` is the point that it is on its way to, or 0 once it is
// there. Points are numbered as they are written, so a comparison tells whether a statement has that point in it.

#include "ir/walk.h"
#include "lower/processes/frames.h"

#include <algorithm>
#include <utility>

namespace devsc::lower {
namespace {

class Resumption {
public:
  Resumption(Host& host, const Machine& machine, const Frames& frames)
      : host_(host), program_(host.program), machine_(machine), frames_(frames),
        function_(program_.functions[machine.function]), top_(program_, function_, function_.span),
        at_(top_.local(ir::int_type).index), mentions_(count_mentions(function_.body)) {
    for (const auto& [point, kept] : machine.kept_at)
      kept_.insert(kept.begin(), kept.end());
    has_calls_ = !host.processes.calls.empty();
  }

  void rewrite() {
    ir::Block head;
    head.push_back(top_.statement(StmtKind::Declare, {host_.cell(top_, "processes", top_.known(0), "point")}, at_));
    head.push_back(
        top_.statement(StmtKind::Assume, {top_.test(Op::And, compare_at(top_, Op::GreaterEqual, machine_.first_point),
                                                    compare_at(top_, Op::LessEqual, machine_.last_point))}));
    row_ = frames_.find(top_, top_.known(0), head);
    if (const std::optional<ExprId> position = frames_.stream_position(top_, row_))
      head.push_back(host_.run(top_, "set_stream", {*position}));
    hoisted_.insert(machine_.parameters.begin(), machine_.parameters.end());
    ir::Block rest{
        top_.only_if(compare_at(top_, Op::Equal, machine_.first_point), arrive(top_, machine_.first_point, {}))};
    append(rest, rewrite(function_.body));
    for (const std::uint32_t local : hoisted_)
      head.push_back(top_.statement(StmtKind::Declare, {top_.make(Op::Blank, top_.known(local).type)}, local));
    append(head, rest);
    function_.body = std::move(head);
  }

private:
  using Mentions = std::map<std::int64_t, std::size_t>;

  Mentions count_mentions(const ir::Block& block) const {
    Mentions mentions;
    ir::walk(program_, block, {.on_expr = [&](ExprId, const ir::Expr& expr) {
               if (expr.op == Op::Local)
                 ++mentions[expr.value];
             }});
    return mentions;
  }

  /// The points within it.
  std::set<std::uint32_t> points_in(const ir::Block& block) const {
    std::set<std::uint32_t> points;
    ir::walk(program_, block, {.on_stmt = [&](StmtId, const ir::Stmt& stmt) {
               const std::optional<ir::Act> act = act_of(stmt);
               if (act == ir::Act::Suspend || act == ir::Act::After || act == ir::Act::When ||
                   act == ir::Act::Preempted)
                 points.insert(stmt.value);
             }});
    return points;
  }

  /// 0 if it has none.
  std::uint32_t last_point_in(const ir::Block& block) const {
    const std::set<std::uint32_t> points = points_in(block);
    return points.empty() ? 0 : *points.rbegin();
  }

  ExprId compare_at(const Builder& builder, Op op, std::uint32_t point) const {
    return builder.test(op, builder.known(at_), builder.integer(point));
  }

  ir::Block arrive(const Builder& builder, std::uint32_t point, const Locals& held) const {
    ir::Block block{builder.assign(builder.known(at_), builder.integer(0))};
    frames_.restore(builder, row_, machine_.read_after.at(point), held, block);
    const std::optional<std::uint32_t> call = host_.processes.points[point - 1].call;
    if (has_calls_)
      block.push_back(builder.assign(host_.member(builder, "calling"), builder.integer(call ? *call : nil)));
    return block;
  }

  /// A local that outlives its run of statements is declared at the top of the function.
  void hoist(const ir::Block& run) {
    Mentions own = count_mentions(run);
    for (const StmtId id : run) {
      ir::Stmt& stmt = program_.stmts[id];
      if (stmt.kind != StmtKind::Declare || (!kept_.contains(stmt.value) && own[stmt.value] == mentions_[stmt.value]))
        continue;
      hoisted_.insert(stmt.value);
      stmt.kind = StmtKind::Assign;
      stmt.operands.insert(stmt.operands.begin(),
                           Builder(program_, function_, stmt.span).known(std::exchange(stmt.value, 0)));
    }
  }

  ir::Block rewrite(const ir::Block& block) {
    if (last_point_in(block) == 0)
      return block;
    ir::Block rewritten;
    ir::Block run;
    for (const StmtId id : block) {
      const std::uint32_t last = last_point_in({id});
      if (last == 0) {
        run.push_back(id);
        continue;
      }
      const Builder builder(program_, function_, program_.stmts[id].span);
      hoist(run);
      if (!run.empty())
        rewritten.push_back(top_.only_if(compare_at(top_, Op::Equal, 0), std::exchange(run, {})));
      // The tests on the way to a point have the process's own line, so that a debugger does not stop at them.
      rewritten.push_back(top_.only_if(compare_at(top_, Op::LessEqual, last), {rewrite(builder, id)}));
    }
    hoist(run);
    append(rewritten, run);
    return rewritten;
  }

  StmtId rewrite(const Builder& builder, StmtId id) {
    ir::Stmt& stmt = program_.stmts[id];
    if (act_of(stmt) == ir::Act::Suspend)
      return rewrite_suspension(builder, stmt);
    if (act_of(stmt) == ir::Act::Try)
      return rewrite_try(builder, stmt);
    ExprId& condition = stmt.operands[0];
    if (stmt.kind == StmtKind::If)
      condition = builder.make(
          Op::Conditional, ir::bool_type,
          {compare_at(builder, Op::Equal, 0), condition, compare_at(builder, Op::LessEqual, last_point_in(stmt.body))});
    else if (program_.exprs[condition].op != Op::Integer || program_.exprs[condition].value == 0)
      condition = builder.test(Op::Or, compare_at(builder, Op::NotEqual, 0), condition);
    stmt.body = rewrite(stmt.body);
    stmt.otherwise = rewrite(stmt.otherwise);
    return id;
  }

  StmtId rewrite_suspension(const Builder& builder, const ir::Stmt& stmt) const {
    const Locals& kept = machine_.kept_at.at(stmt.value);
    ir::Block leaving;
    frames_.save(builder, row_, kept, leaving);
    if (const std::optional<ExprId> position = frames_.stream_position(builder, row_))
      leaving.push_back(builder.assign(*position, host_.call(builder, "stream")));
    leaving.push_back(builder.leave());
    ir::Block reaching = stmt.body;
    if (program_.exprs[stmt.operands[0]].op == Op::Integer)
      append(reaching, leaving);
    else
      reaching.push_back(builder.only_if(builder.negation(stmt.operands[0]), std::move(leaving)));
    return top_.only_if(compare_at(top_, Op::Equal, 0), std::move(reaching), arrive(top_, stmt.value, kept));
  }

  StmtId rewrite_try(const Builder& builder, const ir::Stmt& attempt) {
    Locals held;
    for (const std::uint32_t point : points_in(attempt.body))
      if (machine_.kept_at.contains(point))
        held.insert(machine_.kept_at.at(point).begin(), machine_.kept_at.at(point).end());
    ir::Block arms;
    for (const StmtId id : attempt.otherwise) {
      const ir::Stmt& arm = program_.stmts[id];
      const std::set<std::uint32_t> points = points_in(arm.body);
      ir::Block body{builder.only_if(compare_at(builder, Op::Equal, arm.value), arrive(builder, arm.value, held))};
      ExprId is_this = compare_at(builder, Op::Equal, arm.value);
      if (!points.empty())
        is_this = builder.test(Op::Or, is_this,
                               builder.test(Op::And, compare_at(builder, Op::GreaterEqual, *points.begin()),
                                            compare_at(builder, Op::LessEqual, *points.rbegin())));
      append(body, rewrite(arm.body));
      arms = arms.empty() ? std::move(body) : ir::Block{builder.only_if(is_this, std::move(body), std::move(arms))};
    }
    const ExprId is_in_block = compare_at(builder, Op::LessEqual, last_point_in(attempt.body));
    return builder.only_if(is_in_block, rewrite(attempt.body), std::move(arms));
  }

  Host& host_;
  ir::Program& program_;
  const Machine& machine_;
  const Frames& frames_;
  ir::Function& function_;
  const Builder top_;
  const std::uint32_t at_;
  Mentions mentions_;
  ExprId row_{};
  Locals kept_, hoisted_;
  bool has_calls_ = false;
};

} // namespace

void make_resumable(Host& host, const Machine& machine, const Frames& frames) {
  Resumption(host, machine, frames).rewrite();
}

} // namespace devsc::lower
