#include "lower/equations/copies.h"

#include "ir/continuity.h"
#include "ir/walk.h"
#include "lower/processes/copy.h"

#include <algorithm>

namespace devsc::lower {

ir::FunctionId Copies::of(ir::FunctionId source, const std::set<std::uint32_t>& varying_parameters) {
  if (const auto known = made_.find({source, varying_parameters}); known != made_.end())
    return known->second;
  ir::Program& program = host_.program;
  const ir::FunctionId id = program.functions.add(program.functions[source]);
  made_.emplace(std::pair(source, varying_parameters), id);
  ir::Function& copy = program.functions[id];
  copy.name += suffix_;
  copy.body = Copier{program}(copy.body);
  rewrite(copy, varying_parameters);
  return id;
}

void Copies::rewrite(ir::Function& copy, const std::set<std::uint32_t>& varying_parameters) {
  ir::Program& program = host_.program;
  const ir::Continuity continuity(program, host_.atomic, copy.body, varying_parameters);
  std::vector<std::pair<ExprId, Varying>> found;
  ir::walk(program, copy.body, {.on_expr = [&](ExprId id, const ir::Expr& expr) {
             Varying& operation = found.emplace_back(id, Varying{expr}).second;
             for (const ExprId operand : expr.operands)
               operation.operands.push_back(continuity.varies(operand));
           }});
  for (const auto& [id, operation] : found) {
    std::set<std::uint32_t> varying;
    for (std::uint32_t index = 0; index < operation.operands.size(); ++index)
      if (operation.operands[index])
        varying.insert(index);
    const auto callee = static_cast<ir::FunctionId>(operation.expr.value);
    if (operation.expr.op == Op::Call && !program.functions[callee].is_extern) {
      if (!varying.empty() || continuity.is_sensitive(callee))
        program.exprs[id].value = ir::index_of(of(callee, varying));
    } else if (!varying.empty()) {
      if (const std::optional<ExprId> made = rewrite_(Builder(program, copy, operation.expr.span), operation))
        program.exprs[id] = std::move(program.exprs[*made]);
    }
  }
}

} // namespace devsc::lower
