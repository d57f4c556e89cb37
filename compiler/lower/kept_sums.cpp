#include "lower/kept_sums.h"

#include "ir/continuity.h"
#include "ir/footprint.h"
#include "ir/walk.h"
#include "lower/lists.h"

#include <algorithm>
#include <set>

namespace devsc::lower {
namespace {

bool reads_components(const ir::Program& program, ExprId id) {
  return ir::footprint(program, id).ops.contains(Op::ComponentMember);
}

/// A sum of reals depends on the order of its additions.
bool may_be_kept(const ir::Program& program, const ir::Expr& expr) {
  return expr.op == Op::Sum && expr.type != ir::real_type && program.exprs[expr.operands[0]].op == Op::Comprehension;
}

/// A sum that reads no component is not worth keeping once for each term of another.
void find_sums(const ir::Program& program, ExprId root, std::vector<ExprId>& found) {
  std::set<ExprId> inner;
  ir::walk(program, root, {.on_expr = [&](ExprId id, const ir::Expr& expr) {
             if (!may_be_kept(program, expr) || (inner.contains(id) && !reads_components(program, id)))
               return;
             found.push_back(id);
             if (!inner.contains(id))
               ir::walk(program, id, {.on_expr = [&](ExprId part, const ir::Expr&) { inner.insert(part); }});
           }});
}

/// A `print` would show what is evaluated, and how often. A continuous field changes with no transition.
std::vector<ExprId> sums_to_keep(const ir::Program& program, const ir::Stmt& stmt) {
  std::vector<ExprId> observed, found;
  if (stmt.kind == StmtKind::Invariant)
    observed = stmt.operands;
  else if (stmt.kind == StmtKind::Watch)
    observed = {stmt.operands[ir::watch_weight], stmt.operands[ir::watch_value]};
  const auto prints = [&](ExprId id) { return ir::footprint(program, id).statements.contains(StmtKind::Print); };
  const auto is_continuous = [&](ExprId id) { return ir::observes_continuous(program, id); };
  if (std::ranges::none_of(observed, prints) && std::ranges::none_of(observed, is_continuous))
    for (const ExprId root : observed)
      find_sums(program, root, found);
  return found;
}

/// The filter becomes a part of the term, which is zero where that is false.
void mark_term(const Builder& builder, ir::Expr& comprehension, TypeId type) {
  ExprId term = as_addend(builder, comprehension.operands[0]);
  if (comprehension.operands.size() > 1)
    term = builder.make(Op::Conditional, type, {comprehension.operands[1], term, builder.integer(0, type)});
  comprehension.operands = {builder.make(Op::Term, type, {term})};
}

/// The ends of a range are worked out before the sum, which then starts anew only if they have really moved.
ExprId kept(const Builder& builder, const ir::Expr& sum) {
  ir::Program& program = builder.program;
  ir::Expr& comprehension = program.exprs[sum.operands[0]];
  mark_term(builder, comprehension, sum.type);
  ir::Block before;
  if (ir::Stmt& loop = program.stmts[comprehension.body[0]];
      loop.kind != StmtKind::ForEach &&
      std::ranges::any_of(loop.operands, [&](ExprId end) { return reads_components(program, end); }))
    for (ExprId& end : loop.operands)
      end = builder.declare(before, end);
  return builder.after(std::move(before), builder.make(Op::KeptSum, sum.type, {program.exprs.add(sum)}));
}

} // namespace

void keep_sums(ir::Program& program, ir::Function& body) {
  std::vector<ExprId> sums;
  ir::walk(program, body.body, {.on_stmt = [&](StmtId, const ir::Stmt& stmt) {
             std::ranges::copy(sums_to_keep(program, stmt), std::back_inserter(sums));
           }});
  for (const ExprId id : sums) {
    const ir::Expr& sum = program.exprs[id];
    program.exprs[id] = std::move(program.exprs[kept(Builder(program, body, sum.span), sum)]);
  }
}

} // namespace devsc::lower
