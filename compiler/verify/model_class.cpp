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

void walk_models(const ir::Program& program, std::span<const ir::ModelId> models, const ir::Visitor& visitor) {
  std::vector<ir::FunctionId> roots;
  for (const ir::ModelId model : models)
    std::ranges::copy(ir::sections(program.models[model]), std::back_inserter(roots));
  for (const ir::FunctionId function : ir::reachable_functions(program, roots))
    ir::walk(program, program.functions[function].body, visitor);
}

void refuse(source::Diagnostics& diagnostics, source::Span span, std::string_view what, std::string help) {
  diagnostics.error(codes::outside_class, span, fmt::format("a model that uses {} cannot be verified", what))
      .with_help(std::move(help));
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

void check_surroundings(const ir::Program& program, source::Diagnostics& diagnostics) {
  for (const ir::Port& port : program.models[*program.top].inputs)
    if (!is_finite(program.types, port.type))
      diagnostics
          .error(codes::outside_class, port.span,
                 fmt::format("the input `{}` cannot be verified, as its type `{}` is not finite", port.name,
                             program.types.name(port.type)))
          .with_help("every value of an input is tried: use a signal, a bool, an enum, a range such as `0..9`, or a "
                     "struct of those");
  const auto on_expr = [&](ir::ExprId, const ir::Expr& expr) {
    if (expr.op == ir::Op::Call && program.functions[static_cast<ir::FunctionId>(expr.value)].is_extern)
      refuse(diagnostics, expr.span, "an `extern` function", "write the function as a `fn`");
  };
  std::set<source::Span> delays; // each receiver has a copy of its own
  const auto on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) {
    if (stmt.kind == ir::StmtKind::Component && program.components[ir::ComponentId{stmt.value}].key)
      refuse(diagnostics, stmt.span, "a family",
             "declare an array of as many components as there can be at once, each with a phase in which it is absent");
    if (stmt.kind != ir::StmtKind::Couple)
      return;
    if (const std::optional<ir::ExprId> delay = program.couplings[ir::CouplingId{stmt.value}].delay;
        delay && delays.insert(program.exprs[*delay].span).second)
      refuse(diagnostics, program.exprs[*delay].span, "a coupling with `after`",
             "pass the message through a component whose `ta` is the delay");
  };
  walk_models(program, ir::reachable_models(program, *program.top), {.on_expr = on_expr, .on_stmt = on_stmt});
}

void check_models(const ir::Program& program, std::span<const ir::ModelId> models, source::Diagnostics& diagnostics) {
  std::vector<ir::ModelId> plain;
  for (const ir::ModelId id : models) {
    if (const ir::Model& model = program.models[id]; model.atomic() && model.atomic()->equations)
      refuse(diagnostics, model.atomic()->equations->all.front().span, "equations",
             "stand in for them with phases that last as long as the field takes to reach its thresholds");
    else if (model.atomic() && model.atomic()->processes)
      refuse(diagnostics, model.span, "processes or resources", "write its behaviour as phases, with `ta`, λ and δint");
    else
      plain.push_back(id);
  }
  const auto on_expr = [&](ir::ExprId, const ir::Expr& expr) {
    if (expr.op == ir::Op::Elapsed)
      refuse(diagnostics, expr.span, "`elapsed`",
             "to let the timer run on, end the transition with `keep;` in place of `sigma -= elapsed`; to tell early "
             "from late, give each its own phase");
    else if (expr.op == ir::Op::Remaining)
      refuse(diagnostics, expr.span, "`remaining`",
             "to let the timer run on, end the transition with `keep;` in place of `sigma = remaining`; to tell early "
             "from late, give each its own phase");
    else if (expr.op == ir::Op::Now)
      refuse(diagnostics, expr.span, "`now`",
             "let a phase with its own `ta` mark the passing of time, and measure delays with --response");
    else if (expr.op == ir::Op::Draw)
      refuse(diagnostics, expr.span, "`draw`",
             "let an input of the top model make the choice: every value and timing of it is then covered");
  };
  const auto on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) {
    if (stmt.kind == ir::StmtKind::Stop)
      refuse(diagnostics, stmt.span, "`stop()`", "go to a passive phase instead, one whose `ta` is `inf`");
  };
  walk_models(program, plain, {.on_expr = on_expr, .on_stmt = on_stmt});
}

bool preserve_schedules(const ir::Program& program, std::span<const ir::ModelId> models) {
  const auto keeps = [&](const std::optional<ir::FunctionId>& section) {
    if (!section)
      return true;
    const Exits exits = exits_of(program, program.functions[*section].body);
    return !exits.returns && !exits.goes_on;
  };
  return std::ranges::all_of(models, [&](ir::ModelId model) {
    const ir::Atomic* atomic = program.models[model].atomic();
    return !atomic || (keeps(atomic->external) && std::ranges::all_of(atomic->handlers, keeps));
  });
}

} // namespace devsc::verify
