#include "ir/footprint.h"
#include "ir/walk.h"
#include "lower/processes/machine.h"

#include <ranges>
#include <span>
#include <utility>

namespace devsc::lower {
namespace {

void include(Locals& locals, const Locals& more) { locals.insert(more.begin(), more.end()); }

/// Goes backwards through a machine, again and again until what is live at the head of each loop has stopped growing.
class Liveness {
public:
  Liveness(const ir::Program& program, Machine& machine) : program_(program), machine_(machine) {
    for (const Condition& condition : machine.conditions)
      conditions_[condition.point] = ir::free_locals(program, {condition.test});
  }

  void find() {
    do {
      has_grown_ = false;
      machine_.read_after[machine_.first_point] = before(program_.functions[machine_.function].body, {});
    } while (has_grown_);
  }

private:
  struct Loop {
    Locals at_head, at_end;
  };

  Locals before(const ir::Block& block, Locals live) {
    for (const StmtId id : std::views::reverse(block))
      live = before(id, std::move(live));
    return live;
  }

  Locals before(StmtId id, Locals live) {
    const ir::Stmt& stmt = program_.stmts[id];
    std::span<const ExprId> reads = stmt.operands;
    if (stmt.kind == StmtKind::Return || stmt.kind == StmtKind::Illegal) {
      live.clear();
    } else if (stmt.kind == StmtKind::Break || stmt.kind == StmtKind::Continue) {
      live = stmt.kind == StmtKind::Break ? loops_.back().at_end : loops_.back().at_head;
    } else if (stmt.kind == StmtKind::Declare) {
      live.erase(stmt.value);
    } else if (stmt.kind == StmtKind::Assign && is_overwritten(stmt)) {
      live.erase(program_.exprs[reads[0]].value);
      reads = reads.subspan(1);
    } else if (stmt.kind == StmtKind::If) {
      Locals otherwise = before(stmt.otherwise, live);
      live = before(stmt.body, std::move(live));
      live.merge(otherwise);
    } else if (ir::is_loop(stmt.kind)) {
      live = before_loop(id, std::move(live));
    } else if (act_of(stmt) == ir::Act::Try) {
      return before_try(stmt, std::move(live));
    } else if (act_of(stmt) == ir::Act::Suspend) {
      return before_suspension(stmt, std::move(live));
    }
    for (const ExprId operand : reads)
      include(live, ir::free_locals(program_, {operand}));
    return live;
  }

  bool is_overwritten(const ir::Stmt& assignment) const {
    bool reads_current = false;
    ir::walk(program_, assignment.operands[1],
             {.on_expr = [&](ExprId, const ir::Expr& expr) { reads_current |= expr.op == Op::Current; }});
    return program_.exprs[assignment.operands[0]].op == Op::Local && !reads_current;
  }

  Locals before_loop(StmtId id, Locals live) {
    const ir::Stmt& loop = program_.stmts[id];
    Locals& head = heads_[id];
    const std::size_t known = head.size();
    const ir::Expr& first = program_.exprs[loop.operands[0]];
    if (loop.kind != StmtKind::While || first.op != Op::Integer || first.value == 0)
      include(head, live);
    if (loop.kind == StmtKind::While)
      include(head, ir::free_locals(program_, {loop.operands[0]}));
    loops_.push_back({head, std::move(live)});
    Locals round = before(loop.body, head);
    loops_.pop_back();
    if (loop.kind != StmtKind::While)
      for (const std::uint32_t name : {loop.value, loop.second.value_or(loop.value)})
        round.erase(name);
    head.merge(round);
    has_grown_ |= head.size() != known;
    return head;
  }

  Locals before_try(const ir::Stmt& attempt, Locals live) {
    Locals for_arms = for_arms_;
    for (const StmtId id : attempt.otherwise) {
      const ir::Stmt& arm = program_.stmts[id];
      include(for_arms, machine_.read_after[arm.value] = before(arm.body, live));
      include(for_arms, conditions_[arm.value]);
    }
    std::swap(for_arms, for_arms_);
    live = before(attempt.body, std::move(live));
    std::swap(for_arms, for_arms_);
    return live;
  }

  Locals before_suspension(const ir::Stmt& stmt, Locals live) {
    machine_.read_after[stmt.value] = live;
    include(live, for_arms_);
    include(live, conditions_[stmt.value]);
    machine_.kept_at[stmt.value] = live;
    include(live, ir::free_locals(program_, {stmt.operands[0]}));
    return before(stmt.body, std::move(live));
  }

  const ir::Program& program_;
  Machine& machine_;
  std::map<std::uint32_t, Locals> conditions_; ///< by point
  std::map<StmtId, Locals> heads_;
  std::vector<Loop> loops_;
  Locals for_arms_; ///< of each `try` around this point
  bool has_grown_ = false;
};

} // namespace

void find_live_locals(const ir::Program& program, Machine& machine) { Liveness(program, machine).find(); }

} // namespace devsc::lower
