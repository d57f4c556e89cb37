// Proofs forget what a frame held. What was assumed of a local that never changes, such as the bounds of a loop's
// variable, is therefore assumed again wherever it is read, which keeps nothing in the frame for longer.

#include "ir/footprint.h"
#include "ir/walk.h"
#include "lower/processes/copy.h"
#include "lower/processes/machine.h"

#include <ranges>

namespace devsc::lower {
namespace {

class Reminders {
public:
  Reminders(Host& host, const ir::Function& function) : host_(host), program_(host.program) {
    for (const ExprId place : ir::footprint(program_, function.body).changed_places)
      if (const ir::Expr& root = ir::root_of(program_, place); root.op == Op::Local)
        changed_.insert(root.value);
  }

  void add(StmtId id, ir::Block& into) {
    const ir::Stmt& stmt = program_.stmts[id];
    if (stmt.kind != StmtKind::Act) // a suspension may read what it has declared itself
      for (const std::uint32_t local : ir::free_locals(program_, stmt.operands))
        append(into, Copier{program_}(facts_[local]));
    if (stmt.kind == StmtKind::Declare && !changed_.contains(stmt.value))
      learn(stmt, into);
    into.push_back(id);
  }

private:
  /// A copy of a local inherits what has just been assumed of that.
  void learn(const ir::Stmt& declaration, const ir::Block& before) {
    const ir::Expr& source = program_.exprs[declaration.operands[0]];
    if (source.op != Op::Local)
      return;
    for (const StmtId id : std::views::reverse(before)) {
      if (program_.stmts[id].kind != StmtKind::Assume)
        return;
      if (!depends_only_on(source.value, program_.stmts[id].operands[0]))
        continue;
      const StmtId fact = Copier{program_}(id);
      ir::walk(program_, ir::Block{fact}, {.on_expr = [&](ExprId part, const ir::Expr& expr) {
                 if (expr.op == Op::Local)
                   program_.exprs[part].value = declaration.value;
               }});
      facts_[declaration.value].push_back(fact);
    }
  }

  bool depends_only_on(std::int64_t local, ExprId fact) const {
    bool does = true;
    ir::walk(program_, fact, {.on_expr = [&](ExprId, const ir::Expr& expr) {
               does &= is_steady(host_.atomic, expr) || (expr.op == Op::Local && expr.value == local) ||
                       expr.op == Op::Less || expr.op == Op::LessEqual || expr.op == Op::GreaterEqual ||
                       expr.op == Op::Add || expr.op == Op::Subtract;
             }});
    return does;
  }

  Host& host_;
  ir::Program& program_;
  Locals changed_;
  std::map<std::uint32_t, ir::Block> facts_;
};

} // namespace

bool is_steady(const ir::Atomic& atomic, const ir::Expr& expr) {
  return expr.op == Op::Integer ||
         (expr.op == Op::Member && atomic.members[expr.value].role != ir::Member::Role::Field);
}

void add_reminders(Host& host, const Machine& machine) {
  ir::Function& function = host.program.functions[machine.function];
  Reminders reminders(host, function);
  rewrite_statements(host.program, function.body, [&](StmtId id, ir::Block& into) { reminders.add(id, into); });
}

} // namespace devsc::lower
