#include "prove/obligation.h"

#include "ir/walk.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace devsc::prove {
namespace {

std::optional<Duty> duty_of(const ir::Program& program, const ir::Expr& expr) {
  switch (expr.op) {
  case ir::Op::CheckRange:
    return Duty::Range;
  case ir::Op::NonZero:
    return Duty::Divisor;
  case ir::Op::Index:
  case ir::Op::Insert:
    return Duty::Index;
  case ir::Op::Bag:
    return expr.operands.empty() ? std::nullopt : std::optional(Duty::Index);
  case ir::Op::Remove:
    if (program.types.kind(program.exprs[expr.operands[0]].type) == ir::TypeKind::List)
      return Duty::Index;
    return std::nullopt;
  case ir::Op::Top:
  case ir::Op::FirstKey:
  case ir::Op::PopFront:
  case ir::Op::PopBack:
    return Duty::NonEmpty;
  default:
    return std::nullopt;
  }
}

/// The functions that the roots lead to without passing through the scheduler.
std::set<ir::FunctionId> written_functions(const ir::Program& program, std::vector<ir::FunctionId> roots) {
  std::set<ir::FunctionId> found;
  while (!roots.empty()) {
    const ir::FunctionId next = roots.back();
    roots.pop_back();
    if (!program.functions[next].is_scheduling && found.insert(next).second)
      ir::walk(program, program.functions[next].body, {.on_expr = [&](ir::ExprId, const ir::Expr& expr) {
                 if (expr.op == ir::Op::Call)
                   roots.push_back(static_cast<ir::FunctionId>(expr.value));
               }});
  }
  return found;
}

} // namespace

std::vector<Obligation> obligations_of(const ir::Program& program, const ir::Model& model) {
  const ir::Atomic& atomic = *model.atomic();
  std::vector<Obligation> found;
  std::set<ir::ExprId> assumed;
  const auto on_expr = [&](ir::ExprId id, const ir::Expr& expr) {
    const std::optional<Duty> duty = duty_of(program, expr);
    if (!duty || assumed.contains(id))
      return;
    const ir::Expr& root = ir::root_of(program, expr.operands[0]);
    if (expr.op != ir::Op::Index || root.op != ir::Op::Member || !atomic.members[root.value].is_hidden)
      found.push_back({id, *duty, expr.span});
  };
  const auto on_stmt = [&](ir::StmtId id, const ir::Stmt& stmt) {
    if (stmt.kind == ir::StmtKind::Assume)
      ir::walk(program, stmt.operands[0], {.on_expr = [&](ir::ExprId part, const ir::Expr&) { assumed.insert(part); }});
    if ((stmt.kind == ir::StmtKind::Emit && model.outputs[stmt.value].is_array) ||
        (stmt.kind == ir::StmtKind::Record && atomic.tallies[stmt.value].is_array))
      found.push_back({id, Duty::Index, stmt.span});
  };
  // A default is worked out by whoever makes the component, and so is no part of the model.
  std::vector<ir::FunctionId> roots = ir::sections(model);
  for (const ir::Parameter& parameter : model.parameters)
    std::erase(roots, parameter.default_value);
  if (atomic.equations)
    for (const ir::FunctionId copy : atomic.equations->copies)
      std::erase(roots, copy);
  if (atomic.processes)
    std::ranges::copy(atomic.processes->segments, std::back_inserter(roots));
  for (const ir::FunctionId function : written_functions(program, roots))
    ir::walk(program, program.functions[function].body, {on_expr, on_stmt});

  for (const ir::FunctionId invariant : atomic.invariants)
    found.push_back({invariant, Duty::Invariant, program.functions[invariant].span});
  if (atomic.time_advance && !atomic.processes)
    found.push_back({*atomic.time_advance, Duty::Lifespan, program.functions[*atomic.time_advance].span});
  std::ranges::sort(found, {}, [](const Obligation& o) { return std::tie(o.span, o.site); });
  return found;
}

Site site_of(const evaluate::Fault& fault) {
  if (fault.expr)
    return *fault.expr;
  return fault.stmt ? Site(*fault.stmt) : Site(*fault.section);
}

} // namespace devsc::prove
