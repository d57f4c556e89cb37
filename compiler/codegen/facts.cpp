#include "codegen/facts.h"

#include "devs/arithmetic.h"
#include "ir/walk.h"

#include <algorithm>
#include <map>

namespace devsc::codegen {

using ir::Op;

namespace {

template <class Root, class Test>
bool any_expr(const ir::Program& program, const Root& root, Test test) {
  bool found = false;
  ir::walk(program, root, {.on_expr = [&](ir::ExprId, const ir::Expr& expr) { found = found || test(expr); }});
  return found;
}

const ir::Effects* effects_of_call(const ir::Program& program, const ir::Expr& expr) {
  return expr.op == Op::Call ? &program.functions[static_cast<ir::FunctionId>(expr.value)].effects : nullptr;
}

bool is_trivial_within(const ir::Program& program, ir::ExprId id, int& budget) {
  const ir::Expr& expr = program.exprs[id];
  const ir::TypeKind kind = program.types.kind(expr.type);
  if (--budget < 0 || !is_scalar(kind) || kind == ir::TypeKind::String)
    return false;
  return ir::has(expr.op, ir::trait::harmless) && std::ranges::all_of(expr.operands, [&](ir::ExprId operand) {
           return is_trivial_within(program, operand, budget);
         });
}

void add_lifespans(const ir::Program& program, const ir::Expr& expr, std::vector<const ir::Expr*>& found) {
  if (expr.op != Op::Conditional && expr.op != Op::Bind)
    return found.push_back(&expr);
  for (std::size_t arm = 1; arm < expr.operands.size(); ++arm)
    add_lifespans(program, program.exprs[expr.operands[arm]], found);
}

bool emits_first(const ir::Program& program, const ir::Block& block) {
  const ir::Stmt* first = block.empty() ? nullptr : &program.stmts[block.front()];
  return first &&
         (first->kind == ir::StmtKind::Emit || (first->kind == ir::StmtKind::If && emits_first(program, first->body) &&
                                                emits_first(program, first->otherwise)));
}

template <class Test>
bool has_long_work(const ir::Program& program, ir::FunctionId function, Test is_long) {
  bool found = program.functions[function].effects.calls_extern || !recursion_points(program, {function}).empty();
  for (const ir::FunctionId reached : ir::reachable_functions(program, {function}))
    ir::walk(program, program.functions[reached].body,
             {.on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) { found |= is_long(stmt); }});
  return found;
}

} // namespace

bool contains_op(const ir::Program& program, const ir::Block& block, Op op) {
  return any_expr(program, block, [&](const ir::Expr& expr) { return expr.op == op; });
}

bool contains_op(const ir::Program& program, ir::ExprId expr, Op op) {
  return any_expr(program, expr, [&](const ir::Expr& part) { return part.op == op; });
}

bool contains_statement(const ir::Program& program, const ir::Block& block, ir::StmtKind kind) {
  bool found = false;
  ir::walk(program, block, {.on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) { found |= stmt.kind == kind; }});
  return found;
}

bool may_mutate(const ir::Program& program, ir::ExprId expr) {
  return any_expr(program, expr, [&](const ir::Expr& part) {
    const ir::Effects* effects = effects_of_call(program, part);
    return ir::changes_place(part.op) || (effects && effects->changes_state);
  });
}

bool reads_field(const ir::Program& program, const ir::Function& function, ir::ExprId expr) {
  return any_expr(program, expr, [&](const ir::Expr& part) {
    return part.op == Op::Member &&
           program.models[*function.model].atomic()->members[part.value].role == ir::Member::Role::Field;
  });
}

bool is_trivial(const ir::Program& program, ir::ExprId expr) {
  int budget = 16;
  return is_trivial_within(program, expr, budget);
}

std::set<ir::FunctionId> recursion_points(const ir::Program& program, const std::vector<ir::FunctionId>& functions) {
  std::set<ir::FunctionId> points;
  std::map<ir::FunctionId, bool> is_open;
  const std::function<void(ir::FunctionId)> visit = [&](ir::FunctionId function) {
    if (const auto [entry, is_new] = is_open.emplace(function, true); !is_new) {
      if (entry->second)
        points.insert(function);
      return;
    }
    ir::walk(program, program.functions[function].body, {.on_expr = [&](ir::ExprId, const ir::Expr& expr) {
               if (expr.op == Op::Call)
                 visit(static_cast<ir::FunctionId>(expr.value));
             }});
    is_open[function] = false;
  };
  std::ranges::for_each(functions, visit);
  return points;
}

bool is_loop(const ir::Stmt& stmt) { return ir::is_loop(stmt.kind); }

bool may_work_long(const ir::Program& program, ir::FunctionId function) {
  return has_long_work(program, function, is_loop);
}

bool emits_steadily(const ir::Program& program, ir::FunctionId output) {
  return !has_long_work(program, output,
                        [&](const ir::Stmt& stmt) { return is_loop(stmt) && !emits_first(program, stmt.body); });
}

bool may_work_long(const ir::Program& program, ir::ExprId expr) {
  return any_expr(program, expr, [&](const ir::Expr& part) {
    return part.op == Op::Do ||
           (part.op == Op::Call && may_work_long(program, static_cast<ir::FunctionId>(part.value)));
  });
}

Lifespans possible_lifespans(const ir::Program& program, const ir::Atomic& model) {
  std::vector<const ir::Expr*> results;
  if (model.time_advance)
    ir::walk(program, program.functions[*model.time_advance].body, {.on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) {
               if (stmt.kind == ir::StmtKind::Return)
                 add_lifespans(program, program.exprs[stmt.operands[0]], results);
             }});
  Lifespans found;
  found.zero = std::ranges::any_of(
      results, [](const ir::Expr* result) { return result->op != Op::Integer || result->value == 0; });
  std::erase_if(results, [](const ir::Expr* result) {
    return result->op == Op::Integer && (result->value <= 0 || result->value == devs::infinity);
  });
  found.positive = !results.empty();
  found.is_fixed = found.positive && std::ranges::all_of(results, [&](const ir::Expr* result) {
                     const bool is_parameter =
                         result->op == Op::Member && model.members[result->value].role == ir::Member::Role::Parameter;
                     return (result->op == Op::Integer || is_parameter) && result->op == results[0]->op &&
                            result->value == results[0]->value;
                   });
  return found;
}

} // namespace devsc::codegen
