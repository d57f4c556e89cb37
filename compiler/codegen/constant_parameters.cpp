#include "codegen/constant_parameters.h"

#include "codegen/literal_exprs.h"
#include "ir/walk.h"

#include <optional>
#include <span>

namespace devsc::codegen {
namespace {

/// Follows arguments back through `let`s, defaults and the parameters of coupled models.
class ArgumentTracer {
public:
  ArgumentTracer(const ir::Program& program, const std::vector<ir::ModelId>& models) : program_(program) {
    for (const ir::ModelId id : models) {
      const ir::Coupled* coupled = program.models[id].coupled();
      if (!coupled)
        continue;
      const auto add_use = [&](ir::ComponentId component, std::span<const ir::ExprId> arguments) {
        uses_[program.components[component].model].push_back({.owner = id, .arguments = arguments});
      };
      for (const ir::ComponentId component : coupled->components)
        if (!program.components[component].key)
          add_use(component, program.components[component].arguments);
      ir::walk(program, program.functions[coupled->body].body, {.on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) {
                 if (stmt.kind == ir::StmtKind::Declare)
                   lets_[{id, stmt.value}] = stmt.operands[0];
                 if (stmt.kind == ir::StmtKind::New)
                   add_use(ir::ComponentId{stmt.value}, std::span(stmt.operands).subspan(1));
                 if (stmt.kind == ir::StmtKind::Couple)
                   if (const ir::Coupling& coupling = program.couplings[ir::CouplingId{stmt.value}];
                       coupling.action == ir::Coupling::Action::New)
                     add_use(*coupling.to.component, coupling.arguments);
               }});
    }
  }

  /// One that a model passes on to itself counts as unknown.
  std::optional<ir::ExprId> parameter(ir::ModelId model, std::uint32_t index) {
    const auto [known, is_new] = parameters_.try_emplace({model, index});
    if (!is_new || model == program_.top)
      return known->second;
    std::optional<ir::ExprId> agreed;
    for (const Use& use : uses_[model]) {
      const std::optional<ir::ExprId> given = trace(use.owner, use.arguments[index]);
      if (!given || (agreed && !are_same_literal(program_, program_.exprs[*agreed], program_.exprs[*given])))
        return std::nullopt;
      agreed = given;
    }
    return known->second = agreed;
  }

private:
  struct Use {
    ir::ModelId owner;
    std::span<const ir::ExprId> arguments;
  };

  std::optional<ir::ExprId> trace(ir::ModelId owner, ir::ExprId id) {
    while (!is_literal(program_, program_.exprs[id])) {
      const ir::Expr& expr = program_.exprs[id];
      const auto index = static_cast<std::uint32_t>(expr.value);
      if (expr.op == ir::Op::Local && index < program_.models[owner].parameters.size())
        return parameter(owner, index);
      if (const auto let = lets_.find({owner, index}); expr.op == ir::Op::Local && let != lets_.end())
        id = let->second;
      else if (const std::optional<ir::ExprId> result = expr.op == ir::Op::Call ? plain_result(expr) : std::nullopt)
        id = *result;
      else
        return std::nullopt;
    }
    return id;
  }

  /// Of a function that only returns a literal or an argument, as most defaults do.
  std::optional<ir::ExprId> plain_result(const ir::Expr& call) const {
    const ir::Block& body = program_.functions[static_cast<ir::FunctionId>(call.value)].body;
    if (body.size() != 1 || program_.stmts[body[0]].kind != ir::StmtKind::Return)
      return std::nullopt;
    const ir::ExprId result = program_.stmts[body[0]].operands[0];
    if (program_.exprs[result].op == ir::Op::Local)
      return call.operands[program_.exprs[result].value];
    return is_literal(program_, program_.exprs[result]) ? std::optional(result) : std::nullopt;
  }

  const ir::Program& program_;
  std::map<ir::ModelId, std::vector<Use>> uses_;
  std::map<std::pair<ir::ModelId, std::uint32_t>, ir::ExprId> lets_;
  std::map<std::pair<ir::ModelId, std::uint32_t>, std::optional<ir::ExprId>> parameters_;
};

} // namespace

ConstantParameters find_constant_parameters(const ir::Program& program, const std::vector<ir::ModelId>& models) {
  ArgumentTracer tracer(program, models);
  ConstantParameters found;
  for (const ir::ModelId model : models)
    for (std::uint32_t index = 0; index < program.models[model].parameters.size(); ++index)
      if (const std::optional<ir::ExprId> literal = tracer.parameter(model, index))
        found[{model, index}] = *literal;
  return found;
}

} // namespace devsc::codegen
