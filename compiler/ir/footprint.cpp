#include "ir/footprint.h"

#include "ir/walk.h"

namespace devsc::ir {
namespace {

template <class Code>
Footprint footprint_of(const Program& program, const Code& code) {
  Footprint found;
  std::vector<FunctionId> called;
  bool own = true;
  const auto change = [&](ExprId place) {
    if (own || root_of(program, place).op == Op::Member)
      found.changed_places.push_back(place);
  };
  const auto on_expr = [&](ExprId, const Expr& expr) {
    found.ops.insert(expr.op);
    if (expr.op == Op::Member)
      found.members.insert(expr.value);
    if (expr.op == Op::Call && own)
      called.push_back(static_cast<FunctionId>(expr.value));
    if (changes_place(expr.op))
      change(expr.operands[0]);
  };
  const auto on_stmt = [&](StmtId, const Stmt& stmt) {
    found.statements.insert(stmt.kind);
    if (stmt.kind == StmtKind::Assign)
      change(stmt.operands[0]);
  };
  const Visitor visitor{on_expr, on_stmt};
  walk(program, code, visitor);
  found.own_statements = found.statements;
  own = false;
  for (const FunctionId function : reachable_functions(program, called))
    walk(program, program.functions[function].body, visitor);
  return found;
}

} // namespace

Footprint footprint(const Program& program, const Block& block) { return footprint_of(program, block); }

Footprint footprint(const Program& program, ExprId root) { return footprint_of(program, root); }

std::set<std::uint32_t> free_locals(const Program& program, const std::vector<ExprId>& exprs) {
  std::set<std::uint32_t> read, bound;
  const auto on_expr = [&](ExprId, const Expr& expr) {
    if (expr.op == Op::Local || expr.op == Op::Bind)
      (expr.op == Op::Local ? read : bound).insert(static_cast<std::uint32_t>(expr.value));
  };
  const auto on_stmt = [&](StmtId, const Stmt& stmt) {
    if (stmt.kind == StmtKind::Declare || (is_loop(stmt.kind) && stmt.kind != StmtKind::While))
      bound.insert({stmt.value, stmt.second.value_or(stmt.value)});
  };
  for (const ExprId root : exprs)
    walk(program, root, {on_expr, on_stmt});
  std::erase_if(read, [&](std::uint32_t local) { return bound.contains(local); });
  return read;
}

const Expr& root_of(const Program& program, ExprId place) {
  const Expr* expr = &program.exprs[place];
  while (expr->op == Op::Field || expr->op == Op::Index || expr->op == Op::Lookup)
    expr = &program.exprs[expr->operands[0]];
  return *expr;
}

} // namespace devsc::ir
