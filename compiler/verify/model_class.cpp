#include "verify/model_class.h"

#include "ir/walk.h"
#include "verify/codes.h"

#include <algorithm>
#include <fmt/core.h>
#include <set>

namespace devsc::verify {
namespace {

bool is_finite(const ir::Types& types, ir::TypeId id) {
  const ir::Type& type = types[id];
  switch (type.kind) {
  case ir::TypeKind::Signal:
  case ir::TypeKind::Bool:
  case ir::TypeKind::Enum:
    return true;
  case ir::TypeKind::Int:
    return type.low.kind != ir::Bound::Kind::None && type.high.kind != ir::Bound::Kind::None;
  case ir::TypeKind::Struct:
    return std::ranges::all_of(type.fields, [&](const ir::Field& field) { return is_finite(types, field.type); });
  default:
    return false;
  }
}

void walk_model(const ir::Program& program, ir::ModelId model, const ir::Visitor& visitor) {
  for (const ir::FunctionId function : ir::reachable_functions(program, ir::sections(program.models[model])))
    ir::walk(program, program.functions[function].body, visitor);
}

/// The ways out of a block other than `keep` and `illegal`.
struct Exits {
  bool returns = false, goes_on = true;
};

Exits exits_of(const ir::Program& program, const ir::Block& block) {
  Exits exits;
  for (auto next = block.begin(); next != block.end() && exits.goes_on; ++next) {
    const ir::Stmt& stmt = program.stmts[*next];
    const Exits body = exits_of(program, stmt.body), otherwise = exits_of(program, stmt.otherwise);
    exits.returns |= stmt.kind == ir::StmtKind::Return || body.returns || otherwise.returns;
    if (stmt.kind == ir::StmtKind::If)
      exits.goes_on = body.goes_on || otherwise.goes_on;
    else
      exits.goes_on =
          stmt.kind != ir::StmtKind::Return && stmt.kind != ir::StmtKind::Keep && stmt.kind != ir::StmtKind::Illegal;
  }
  return exits;
}

} // namespace

void check_surroundings(const ir::Program& program, const Blame& blame, source::Diagnostics& diagnostics) {
  for (const ir::Port& port : program.models[*program.top].inputs)
    if (!is_finite(program.types, port.type))
      diagnostics
          .error(codes::outside_class, port.span,
                 fmt::format("the input `{}` cannot be verified, as its type `{}` is not finite", port.name,
                             program.types.name(port.type)))
          .with_help("every value of an input is tried: use a signal, a bool, an enum, a range such as `0..9`, or a "
                     "struct of those");
  std::set<source::Span> delays; // each receiver has a copy of its own
  for (const ir::ModelId model : ir::reachable_models(program, *program.top)) {
    if (const ir::Atomic* atomic = program.models[model].atomic(); atomic && atomic->equations)
      blame.report({"uses equations",
                    "stand in for them with phases that last as long as the field takes to reach its thresholds",
                    atomic->equations->all.front().span},
                   model);
    const auto on_expr = [&](ir::ExprId, const ir::Expr& expr) {
      if (expr.op == ir::Op::Call && program.functions[static_cast<ir::FunctionId>(expr.value)].is_extern)
        blame.report({"uses an `extern` function", "write the function as a `fn`", expr.span}, model);
    };
    const auto on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) {
      if (stmt.kind == ir::StmtKind::Component && program.components[ir::ComponentId{stmt.value}].key)
        blame.report(
            {"uses a family",
             "declare an array of as many components as there can be at once, each with a phase in which it is absent",
             stmt.span},
            model);
      if (stmt.kind != ir::StmtKind::Couple)
        return;
      if (const std::optional<ir::ExprId> delay = program.couplings[ir::CouplingId{stmt.value}].delay;
          delay && delays.insert(program.exprs[*delay].span).second)
        blame.report({"uses a coupling with `after`", "pass the message through a component whose `ta` is the delay",
                      program.exprs[*delay].span},
                     model);
    };
    walk_model(program, model, {.on_expr = on_expr, .on_stmt = on_stmt});
  }
}

void check_models(const ir::Program& program, std::span<const ir::ModelId> models, const Blame& blame) {
  for (const ir::ModelId model : models) {
    const auto on_expr = [&](ir::ExprId, const ir::Expr& expr) {
      const bool is_elapsed = expr.op == ir::Op::Elapsed;
      if (is_elapsed || expr.op == ir::Op::Remaining)
        blame.report({is_elapsed ? "uses `elapsed`" : "uses `remaining`",
                      fmt::format("to let the timer run on, end the transition with `keep;` in place of `{}`; to tell "
                                  "early from late, give each its own phase",
                                  is_elapsed ? "sigma -= elapsed" : "sigma = remaining"),
                      expr.span},
                     model);
    };
    const auto on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) {
      if (stmt.kind == ir::StmtKind::Stop)
        blame.report({"uses `stop()`", "go to a passive phase instead, one whose `ta` is `inf`", stmt.span}, model);
    };
    walk_model(program, model, {.on_expr = on_expr, .on_stmt = on_stmt});
  }
}

std::string_view class_of(const ir::Program& program, std::span<const ir::ModelId> models) {
  bool is_timed = false;
  for (const ir::ModelId model : models)
    walk_model(program, model, {.on_expr = [&](ir::ExprId, const ir::Expr& expr) {
                 is_timed |= expr.op == ir::Op::Draw || expr.op == ir::Op::Now;
               }});
  if (is_timed)
    return "timed";
  const auto keeps = [&](const std::optional<ir::FunctionId>& section) {
    if (!section)
      return true;
    const Exits exits = exits_of(program, program.functions[*section].body);
    return !exits.returns && !exits.goes_on;
  };
  const bool preserves_schedules = std::ranges::all_of(models, [&](ir::ModelId model) {
    const ir::Atomic* atomic = program.models[model].atomic();
    return !atomic || (keeps(atomic->external) && std::ranges::all_of(atomic->handlers, keeps));
  });
  return preserves_schedules ? "SP-DEVS" : "FD-DEVS";
}

} // namespace devsc::verify
