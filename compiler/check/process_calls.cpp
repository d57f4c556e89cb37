#include "check/process_calls.h"

#include "check/limits.h"
#include "ir/walk.h"

#include <algorithm>

namespace devsc::check {
namespace {

/// Of some code with the processes that it calls.
struct Contents {
  std::size_t size = 0, depth = 0;
  std::map<ir::Act, Span> acts; ///< the first of each
};

class CallChecker {
public:
  explicit CallChecker(const AtomicInfo& atomic)
      : environment_(*atomic.environment), program_(environment_.context.program) {}

  void check(FunctionId process) {
    const ir::Function& function = program_.functions[process];
    if (const Contents& whole = contents_of(process);
        whole.size > limits::process_size || whole.depth > limits::process_depth)
      environment_
          .error(codes::too_complex, function.span,
                 "this process is too large, with a copy of each process that it calls")
          .with_note(fmt::format("the limits are {} statements and expressions, and calls {} deep",
                                 limits::process_size, limits::process_depth))
          .with_help("run a part as a process of its own, with `together { part(); }`");
    ir::walk(program_, function.body, {.on_stmt = [&](StmtId, const ir::Stmt& stmt) {
               if (stmt.kind == StmtKind::Act && stmt.act == ir::Act::Try)
                 check_arms(stmt);
             }});
  }

private:
  const Contents& contents_of(FunctionId process) {
    if (!known_.contains(process)) {
      open_.push_back(process);
      known_[process] = open_.size() > limits::process_depth + 1 ? Contents{.depth = open_.size()}
                                                                 : contents_of(program_.functions[process].body);
      open_.pop_back();
    }
    return known_.at(process);
  }

  Contents contents_of(const ir::Block& block) {
    Contents found;
    const auto on_stmt = [&](StmtId, const ir::Stmt& stmt) {
      ++found.size;
      if (stmt.kind != StmtKind::Act)
        return;
      found.acts.emplace(stmt.act, stmt.span);
      if (stmt.act != ir::Act::Call || reports_cycle(stmt))
        return;
      const Contents& called = contents_of(FunctionId{stmt.value});
      found.size = std::min(found.size + called.size, limits::process_size + 1);
      found.depth = std::max(found.depth, called.depth + 1);
      found.acts.insert(called.acts.begin(), called.acts.end());
    };
    ir::walk(program_, block, {[&](ExprId, const ir::Expr&) { ++found.size; }, on_stmt});
    return found;
  }

  bool reports_cycle(const ir::Stmt& call) const {
    if (std::ranges::find(open_, FunctionId{call.value}) == open_.end())
      return false;
    environment_
        .error(codes::bad_process, call.span,
               fmt::format("with this call, the process `{}` calls itself",
                           program_.functions[FunctionId{call.value}].name))
        .with_help("write a loop, or run it as a process of its own, with `start` or in `together { … }`");
    return true;
  }

  void check_arms(const ir::Stmt& attempt) {
    const Contents block = contents_of(attempt.body);
    for (const StmtId id : attempt.otherwise) {
      const ir::Stmt& arm = program_.stmts[id];
      if (arm.act != ir::Act::Preempted)
        warn_of_remaining(arm, block);
      else if (!block.acts.contains(ir::Act::Seize) && !environment_.atomic->faulty && !environment_.damaged)
        environment_.error(codes::bad_process, arm.span, "this `try` seizes nothing, so it cannot be `preempted`")
            .with_help("only a unit that was seized inside the block can be taken: move the `seize` into it");
    }
  }

  void warn_of_remaining(const ir::Stmt& arm, const Contents& block) const {
    std::optional<Span> use;
    ir::walk(program_, arm.body, {.on_expr = [&](ExprId, const ir::Expr& expr) {
               if (expr.op == Op::Local && expr.value == *arm.second && !use)
                 use = expr.span;
             }});
    for (const ir::Act other : {ir::Act::Seize, ir::Act::WaitUntil, ir::Act::Receive, ir::Act::Together})
      if (use && block.acts.contains(other))
        environment_
            .warning(codes::nothing_remains, *use, "`remaining` is `inf` if this arm fires outside a `wait` for a time")
            .with_secondary(block.acts.at(other), "it can fire while the process waits here")
            .with_help("put a `try` around the `wait` alone");
  }

  const Environment& environment_;
  const ir::Program& program_;
  std::map<FunctionId, Contents> known_;
  std::vector<FunctionId> open_;
};

} // namespace

void check_process_calls(const AtomicInfo& atomic) {
  CallChecker checker(atomic);
  for (const FunctionId process : atomic.processes->ids)
    checker.check(process);
}

} // namespace devsc::check
