#include "ir/walk.h"

#include <set>

namespace devsc::ir {
namespace {

void walk_all(const Program& program, const std::vector<ExprId>& roots, const Visitor& visitor) {
  for (const ExprId root : roots)
    walk(program, root, visitor);
}

void walk_optional(const Program& program, std::optional<ExprId> root, const Visitor& visitor) {
  if (root)
    walk(program, *root, visitor);
}

void walk_component(const Program& program, const Component& component, const Visitor& visitor) {
  for (const Dimension& dimension : component.dimensions)
    walk_all(program, {dimension.low, dimension.high}, visitor);
  walk(program, component.prelude, visitor);
  walk_all(program, component.arguments, visitor);
}

void walk_coupling(const Program& program, const Coupling& coupling, const Visitor& visitor) {
  walk_all(program, coupling.from.indices, visitor);
  walk_optional(program, coupling.from.port_index, visitor);
  walk_optional(program, coupling.filter, visitor);
  walk_optional(program, coupling.delay, visitor);
  walk_all(program, coupling.to.indices, visitor);
  walk_optional(program, coupling.to.port_index, visitor);
  walk_optional(program, coupling.value, visitor);
  walk(program, coupling.prelude, visitor);
  walk_all(program, coupling.arguments, visitor);
}

} // namespace

void walk(const Program& program, ExprId root, const Visitor& visitor) {
  const Expr& expr = program.exprs[root];
  if (visitor.on_expr)
    visitor.on_expr(root, expr);
  walk(program, expr.body, visitor);
  walk_all(program, expr.operands, visitor);
}

void walk(const Program& program, const Block& block, const Visitor& visitor) {
  for (const StmtId id : block) {
    const Stmt& stmt = program.stmts[id];
    if (visitor.on_stmt)
      visitor.on_stmt(id, stmt);
    walk_all(program, stmt.operands, visitor);
    if (stmt.kind == StmtKind::Component)
      walk_component(program, program.components[ComponentId{stmt.value}], visitor);
    if (stmt.kind == StmtKind::Couple)
      walk_coupling(program, program.couplings[CouplingId{stmt.value}], visitor);
    walk(program, stmt.body, visitor);
    walk(program, stmt.otherwise, visitor);
  }
}

std::vector<FunctionId> sections(const Model& model) {
  std::vector<FunctionId> found;
  const auto add = [&](std::optional<FunctionId> function) {
    if (function)
      found.push_back(*function);
  };
  for (const Parameter& parameter : model.parameters)
    add(parameter.default_value);
  if (const Coupled* coupled = model.coupled())
    add(coupled->body);
  if (const Atomic* atomic = model.atomic()) {
    add(atomic->configure);
    add(atomic->initialize);
    for (const auto& section :
         {atomic->time_advance, atomic->output, atomic->internal, atomic->external, atomic->confluent})
      add(section);
    for (const auto& handler : atomic->handlers)
      add(handler);
    for (const FunctionId invariant : atomic->invariants)
      add(invariant);
    add(atomic->idle);
    for (const Move& move : atomic->turn)
      add(move.function);
    for (const Watch& watch : atomic->watches)
      add(watch.value);
    if (const std::optional<Equations>& equations = atomic->equations) {
      for (const Equation& equation : equations->all)
        add(equation.rate);
      found.insert(found.end(), {equations->relative_tolerance, equations->absolute_tolerance});
      found.insert(found.end(), equations->copies.begin(), equations->copies.end());
    }
  }
  return found;
}

std::vector<FunctionId> reachable_functions(const Program& program, const std::vector<FunctionId>& roots) {
  std::vector<FunctionId> found;
  std::set<FunctionId> seen;
  const auto add = [&](FunctionId function) {
    if (seen.insert(function).second)
      found.push_back(function);
  };
  for (const FunctionId root : roots)
    add(root);
  const Visitor calls{.on_expr = [&](ExprId, const Expr& expr) {
    if (expr.op == Op::Call)
      add(static_cast<FunctionId>(expr.value));
  }};
  for (std::size_t next = 0; next < found.size();)
    walk(program, program.functions[found[next++]].body, calls);
  return found;
}

std::vector<ModelId> reachable_models(const Program& program, ModelId top) {
  std::vector<ModelId> found{top};
  std::set<ModelId> seen{top};
  for (std::size_t next = 0; next < found.size(); ++next) {
    const Coupled* coupled = program.models[found[next]].coupled();
    if (!coupled)
      continue;
    for (const ComponentId component : coupled->components) {
      const ModelId model = program.components[component].model;
      if (seen.insert(model).second)
        found.push_back(model);
    }
  }
  return found;
}

std::set<ModelId> models_within_families(const Program& program) {
  std::set<ModelId> found;
  for (const Component& component : program.components)
    if (component.key)
      for (const ModelId model : reachable_models(program, component.model))
        found.insert(model);
  return found;
}

} // namespace devsc::ir
