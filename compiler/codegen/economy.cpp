#include "codegen/economy.h"

#include "codegen/facts.h"
#include "ir/walk.h"

#include <llvm/IR/Module.h>

namespace devsc::codegen {

namespace {

/// In all the code that the top model can reach.
std::size_t expression_count(const ir::Program& program) {
  std::vector<ir::FunctionId> roots;
  for (const ir::ModelId model : ir::reachable_models(program, *program.top))
    std::ranges::copy(ir::sections(program.models[model]), std::back_inserter(roots));
  std::size_t expressions = 0;
  for (const ir::FunctionId function : ir::reachable_functions(program, roots))
    if (!program.functions[function].is_scheduling) // which is hot, and much of which no one model uses
      ir::walk(program, program.functions[function].body, {[&](ir::ExprId, const ir::Expr&) { ++expressions; }});
  return expressions;
}

} // namespace

bool can_afford_copies(const ir::Program& program, const Options& options) {
  constexpr std::size_t few_expressions = 160;
  return options.optimization == 3 || expression_count(program) <= few_expressions;
}

bool needs_economy(const ir::Program& program, const Options& options) {
  constexpr std::size_t many_expressions = 3'000;
  const bool may_economize = (options.optimization == 1 || options.optimization == 2) && !options.debug_info;
  return may_economize && expression_count(program) > many_expressions;
}

bool is_light_body(const ir::Program& program, ir::FunctionId body) {
  bool is_light = true;
  const ir::Visitor inside_loop{.on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) { is_light &= !is_loop(stmt); }};
  ir::walk(program, program.functions[body].body, {.on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) {
             is_light &= stmt.kind != ir::StmtKind::While;
             if (is_light && is_loop(stmt))
               ir::walk(program, stmt.body, inside_loop);
           }});
  return is_light;
}

void share_bulky_helpers(llvm::Module& runtime) {
  constexpr unsigned bulky = 20;
  for (llvm::Function& function : runtime) {
    if (function.getInstructionCount() < bulky)
      continue;
    function.removeFnAttr(llvm::Attribute::AlwaysInline);
    function.addFnAttr(llvm::Attribute::NoInline);
  }
}

} // namespace devsc::codegen
