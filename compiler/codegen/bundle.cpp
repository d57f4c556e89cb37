#include "codegen/bundle.h"

#include "codegen/facts.h"
#include "ir/footprint.h"
#include "ir/walk.h"

#include <algorithm>
#include <set>

namespace devsc::codegen {
namespace {

/// All that is evaluated for each message, and the locals that its statements bind.
struct LateCode {
  LateCode(const ir::Program& program, const Bundle& bundle) {
    const ir::Visitor visitor{.on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) {
      exprs.insert(exprs.end(), stmt.operands.begin(), stmt.operands.end());
      if (stmt.kind == ir::StmtKind::Declare || (is_loop(stmt) && stmt.kind != ir::StmtKind::While))
        bound.insert({stmt.value, stmt.second.value_or(stmt.value)});
    }};
    if (bundle.loops)
      ir::walk(program, *bundle.loops, visitor);
    for (const ir::CouplingId id : bundle.couplings) {
      const ir::Coupling& coupling = program.couplings[id];
      const LateParts late(program, coupling);
      for (std::size_t dimension = 0; dimension < late.indices.size(); ++dimension)
        if (late.indices[dimension])
          exprs.push_back(coupling.to.indices[dimension]);
      for (const auto& expr :
           {coupling.filter, coupling.delay, coupling.value, late.port_index ? coupling.to.port_index : std::nullopt})
        if (expr)
          exprs.push_back(*expr);
      exprs.insert(exprs.end(), coupling.arguments.begin(), coupling.arguments.end());
      ir::walk(program, coupling.prelude, visitor);
      bound.insert(coupling.message);
    }
  }

  std::vector<ir::ExprId> exprs;
  std::set<std::uint32_t> bound;
};

} // namespace

Bundle::Bundle(const ir::Program& program, ir::ModelId owner, const ir::Stmt& stmt) : owner(owner) {
  if (stmt.kind == ir::StmtKind::Couple) {
    couplings.push_back(ir::CouplingId{stmt.value});
    return;
  }
  loops = &stmt.body;
  ir::walk(program, stmt.body, {.on_stmt = [&](ir::StmtId, const ir::Stmt& inner) {
             if (inner.kind == ir::StmtKind::Couple)
               couplings.push_back(ir::CouplingId{inner.value});
           }});
}

std::vector<Bundle> bundles_of(const ir::Program& program, ir::ModelId owner) {
  std::vector<Bundle> found;
  const auto search = [&](const auto& again, const ir::Block& block) -> void {
    for (const ir::StmtId id : block) {
      if (const ir::Stmt& stmt = program.stmts[id];
          stmt.kind == ir::StmtKind::Couple || stmt.kind == ir::StmtKind::CoupleEach) {
        found.emplace_back(program, owner, stmt);
      } else {
        again(again, stmt.body);
        again(again, stmt.otherwise);
      }
    }
  };
  search(search, program.functions[program.models[owner].coupled()->body].body);
  return found;
}

bool is_member(const ir::Program& program, const ir::Endpoint& end) {
  return end.component && program.components[*end.component].key;
}

bool is_late(const ir::Program& program, const ir::Coupling& coupling, ir::ExprId expr) {
  bool found = false;
  ir::walk(program, expr, {.on_expr = [&](ir::ExprId, const ir::Expr& part) {
             const bool is_late_local =
                 part.op == ir::Op::Local &&
                 (part.value == coupling.message || std::ranges::count(coupling.late_locals, part.value) != 0);
             found |= is_late_local || part.op == ir::Op::Now || part.op == ir::Op::Component ||
                      (part.op == ir::Op::Call &&
                       program.functions[static_cast<ir::FunctionId>(part.value)].effects.reads_now);
           }});
  return found;
}

bool is_computed(const ir::Program& program, const Bundle& bundle) {
  const ir::Coupling& coupling = program.couplings[bundle.first()];
  const ir::Endpoint& to = coupling.to;
  if (bundle.loops || !LateCode(program, bundle).exprs.empty())
    return true;
  const ir::Port& receiver = to.component ? program.models[program.components[*to.component].model].inputs[to.port]
                                          : program.models[bundle.owner].outputs[to.port];
  return receiver.widened.has_value();
}

bool may_work_long(const ir::Program& program, const Bundle& bundle) {
  return bundle.loops || std::ranges::any_of(LateCode(program, bundle).exprs,
                                             [&](ir::ExprId expr) { return may_work_long(program, expr); });
}

LateParts::LateParts(const ir::Program& program, const ir::Coupling& coupling) {
  const ir::Endpoint& to = coupling.to;
  const bool is_to_member = is_member(program, to);
  for (const ir::ExprId index : to.indices)
    indices.push_back(is_to_member || is_late(program, coupling, index));
  any_index = std::ranges::count(indices, true) != 0;
  port_index = to.port_index && (is_to_member || is_late(program, coupling, *to.port_index));
  if (!is_to_member)
    fixed_numbers += (3 * std::ranges::count(indices, true)) + (to.port_index && !port_index ? 1 : 0);
}

BundleNeeds::BundleNeeds(const ir::Program& program, const Bundle& bundle) {
  const LateCode code(program, bundle);
  std::set<std::uint32_t> read = ir::free_locals(program, code.exprs);
  std::erase_if(read, [&](std::uint32_t local) { return code.bound.contains(local); });
  std::set<ir::ComponentId> named;
  for (const ir::ExprId root : code.exprs)
    ir::walk(program, root, {.on_expr = [&](ir::ExprId, const ir::Expr& expr) {
               if (expr.op == ir::Op::Component)
                 named.insert(static_cast<ir::ComponentId>(expr.value));
             }});
  if (const ir::Endpoint& from = program.couplings[bundle.first()].from; is_member(program, from)) {
    if (const auto key = static_cast<std::uint32_t>(program.exprs[from.indices[0]].value); read.erase(key) != 0) {
      sender_key = key;
      named.insert(*from.component);
    }
  }
  locals.assign(read.begin(), read.end());
  families.assign(named.begin(), named.end());
  for (const ir::CouplingId id : bundle.couplings)
    if (const ir::Coupling& coupling = program.couplings[id]; is_member(program, coupling.to) && !coupling.delay)
      named.insert(*coupling.to.component);
  anchors.assign(named.begin(), named.end());
  instance =
      std::ranges::any_of(bundle.couplings, [&](ir::CouplingId id) { return program.couplings[id].delay.has_value(); });
}

} // namespace devsc::codegen
