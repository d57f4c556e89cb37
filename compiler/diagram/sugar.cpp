#include "diagram/sugar.h"

#include "ir/walk.h"

#include <algorithm>
#include <map>

namespace devsc::diagram {
namespace {

using ir::Op;

bool is_within(source::Span inner, source::Span outer) {
  return inner.file == outer.file && outer.begin <= inner.begin && inner.end <= outer.end;
}

/// The operand, if it was made up for the expression and has this operation.
const ir::Expr* made_up(const ir::Program& program, const ir::Expr* expr, std::size_t index, Op op) {
  if (!expr || index >= expr->operands.size())
    return nullptr;
  const ir::Expr& operand = program.exprs[expr->operands[index]];
  return operand.op == op && operand.span == expr->span ? &operand : nullptr;
}

/// The choice by which a Bind asks whether the optional that it holds has a value.
const ir::Expr* choice_on_optional(const ir::Program& program, const ir::Expr& expr) {
  const ir::Expr* choice = expr.op == Op::Bind ? made_up(program, &expr, 1, Op::Conditional) : nullptr;
  return made_up(program, choice, 0, Op::Field) ? choice : nullptr;
}

} // namespace

std::optional<ir::Expr> as_sugar(const ir::Program& program, const ir::Expr& expr) {
  const auto sugar = [&](Op op, std::vector<ir::ExprId> operands) {
    return ir::Expr{.op = op, .type = expr.type, .span = expr.span, .operands = std::move(operands)};
  };
  if (expr.op == Op::Do && made_up(program, &expr, 0, Op::Min)) {
    const auto argument = [&](std::size_t index) { return program.stmts[expr.body[index]].operands[0]; };
    return sugar(Op::Clamp, {argument(0), argument(1), argument(2)});
  }
  if (const ir::Expr* choice = choice_on_optional(program, expr); choice && !converts_optional(program, expr))
    return sugar(Op::Fallback, {expr.operands[0], choice->operands[2]});
  const ir::Expr* key = expr.op == Op::Bind ? made_up(program, &expr, 1, Op::Bind) : nullptr;
  if (made_up(program, made_up(program, key, 1, Op::Conditional), 2, Op::MakeStruct))
    return sugar(Op::Get, {expr.operands[0], key->operands[0]});
  return std::nullopt;
}

bool converts_optional(const ir::Program& program, const ir::Expr& expr) {
  return made_up(program, choice_on_optional(program, expr), 2, Op::MakeStruct) != nullptr;
}

bool is_shared_name(const ir::Program& program, const ir::Expr& expr) {
  return expr.op == Op::Conditional && made_up(program, &expr, 1, Op::Field) != nullptr;
}

bool is_built_in_check(const ir::Program& program, const ir::Stmt& stmt) {
  return stmt.kind == ir::StmtKind::If && stmt.body.size() == 1 &&
         program.stmts[stmt.body[0]].kind == ir::StmtKind::Illegal && program.stmts[stmt.body[0]].span == stmt.span;
}

std::vector<ir::ExprId> free_names(const ir::Program& program, const ir::Function& function, ir::ExprId id) {
  const source::Span whole = program.exprs[id].span;
  const auto is_declared_outside = [&](const ir::Local& local) {
    return !local.name.empty() && !is_within(local.span, whole);
  };
  std::map<std::size_t, ir::ExprId> by_place;
  ir::walk(program, id, {.on_expr = [&](ir::ExprId part, const ir::Expr& expr) {
             const bool is_free =
                 expr.op == Op::Member || (expr.op == Op::Local && is_declared_outside(function.locals[expr.value]));
             if (is_free && expr.span != whole && is_within(expr.span, whole))
               by_place.emplace(expr.span.begin, part);
           }});
  std::vector<ir::ExprId> names;
  names.reserve(by_place.size());
  for (const auto& [place, name] : by_place)
    names.push_back(name);
  return names;
}

template <class Code>
ir::Footprint written_footprint(const ir::Program& program, const ir::Function& function, const Code& code) {
  ir::Footprint footprint = ir::footprint(program, code);
  std::erase_if(footprint.changed_places, [&](ir::ExprId place) {
    const ir::Expr& root = ir::root_of(program, place);
    return root.op == Op::Local && function.locals[root.value].name.empty();
  });
  if (!footprint.statements.contains(ir::StmtKind::Illegal))
    return footprint;
  int written = 0;
  std::vector<ir::FunctionId> called;
  const auto count = [&](ir::StmtId, const ir::Stmt& stmt) {
    written += (stmt.kind == ir::StmtKind::Illegal ? 1 : 0) - (is_built_in_check(program, stmt) ? 1 : 0);
  };
  const auto note_call = [&](ir::ExprId, const ir::Expr& expr) {
    if (expr.op == Op::Call)
      called.push_back(static_cast<ir::FunctionId>(expr.value));
  };
  ir::walk(program, code, {note_call, count});
  for (const ir::FunctionId callee : ir::reachable_functions(program, called))
    ir::walk(program, program.functions[callee].body, {.on_stmt = count});
  if (written == 0)
    footprint.statements.erase(ir::StmtKind::Illegal);
  return footprint;
}

template ir::Footprint written_footprint(const ir::Program&, const ir::Function&, const ir::Block&);
template ir::Footprint written_footprint(const ir::Program&, const ir::Function&, const ir::ExprId&);

} // namespace devsc::diagram
