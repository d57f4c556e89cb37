#pragma once

#include "lower/builder.h"

namespace devsc::lower {

/// Copies code into a function in which its locals begin at `first_local`.
struct Copier {
  ir::Program& program;
  std::uint32_t first_local = 0;

  ExprId operator()(ExprId id) const {
    ir::Expr copy = program.exprs[id];
    if (copy.op == Op::Local || copy.op == Op::Bind)
      copy.value += first_local;
    copy.operands = (*this)(copy.operands);
    copy.body = (*this)(copy.body);
    return program.exprs.add(std::move(copy));
  }

  /// Without the blocks within it.
  ir::Stmt head(const ir::Stmt& stmt) const {
    ir::Stmt copy{
        .kind = stmt.kind, .act = stmt.act, .span = stmt.span, .operands = (*this)(stmt.operands), .value = stmt.value};
    if (stmt.kind == StmtKind::Declare || (ir::is_loop(stmt.kind) && stmt.kind != StmtKind::While))
      copy.value += first_local;
    if (stmt.second)
      copy.second = *stmt.second + first_local;
    return copy;
  }

  StmtId operator()(StmtId id) const {
    ir::Stmt copy = head(program.stmts[id]);
    copy.body = (*this)(program.stmts[id].body);
    copy.otherwise = (*this)(program.stmts[id].otherwise);
    return program.stmts.add(std::move(copy));
  }

  template <class Id>
  std::vector<Id> operator()(std::vector<Id> ids) const {
    for (Id& id : ids)
      id = (*this)(id);
    return ids;
  }
};

} // namespace devsc::lower
