#include "devs/distribution_kind.h"
#include "ir/footprint.h"
#include "ir/walk.h"
#include "lint/codes.h"
#include "lint/lints.h"

#include <map>

namespace devsc::lint {
namespace {

/// Finds, in one function, the values that come from a draw and are used as distributions.
class FrozenDraws {
public:
  FrozenDraws(const Subject& subject, ir::FunctionId function) : subject_(subject), program_(subject.program) {
    const auto on_expr = [&](ir::ExprId, const ir::Expr& expr) {
      if (expr.op == ir::Op::Bind)
        note_local(expr.value, expr.operands[0]);
    };
    const auto on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) {
      if (stmt.kind == ir::StmtKind::Declare)
        note_local(stmt.value, stmt.operands[0]);
    };
    ir::walk(program_, program_.functions[function].body, {on_expr, on_stmt});
  }

  template <class Code>
  void report_in(const Code& code) const {
    ir::walk(program_, code, {[&](ir::ExprId, const ir::Expr& expr) {
               if (expr.op == ir::Op::MakeDist && expr.value == static_cast<std::int64_t>(devs::DistKind::Constant))
                 if (const std::optional<source::Span> draw = draw_in(expr.operands[0]))
                   report(expr.span, *draw);
             }});
  }

private:
  void note_local(std::int64_t local, ir::ExprId value) {
    if (const std::optional<source::Span> draw = draw_in(value))
      drawn_locals_.emplace(local, *draw);
  }

  std::optional<source::Span> draw_in(ir::ExprId id) const {
    const ir::Expr& expr = program_.exprs[id];
    if (expr.op == ir::Op::Draw ||
        (expr.op == ir::Op::Call && program_.functions[static_cast<ir::FunctionId>(expr.value)].effects.draws))
      return expr.span;
    if (expr.op == ir::Op::Local && drawn_locals_.contains(expr.value))
      return drawn_locals_.at(expr.value);
    for (const ir::ExprId operand : expr.operands)
      if (const std::optional<source::Span> draw = draw_in(operand))
        return draw;
    return std::nullopt;
  }

  void report(source::Span value, source::Span draw) const {
    source::Diagnostic& warning = subject_.diagnostics.warning(
        codes::drawn_once, value, "this is drawn once, at start-up, and the distribution then always gives that value");
    if (draw.begin < value.begin || draw.end > value.end)
      warning.with_secondary(draw, "drawn here");
    warning.with_help("pass the distribution itself, without `draw`; to add to its values or scale them, do so where "
                      "they are drawn");
  }

  const Subject& subject_;
  const ir::Program& program_;
  std::map<std::int64_t, source::Span> drawn_locals_;
};

} // namespace

void find_frozen_draws(const Subject& subject) {
  const ir::Program& program = subject.program;
  const ir::Atomic* atomic = subject.model.atomic();
  const ir::FunctionId start = atomic ? atomic->initialize : subject.model.coupled()->body;
  if (!program.functions[start].effects.draws)
    return;
  if (atomic) {
    // A distribution that is only passed to a function is made anew for each call.
    const FrozenDraws draws(subject, start);
    ir::walk(program, program.functions[start].body, {.on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) {
               if (stmt.kind == ir::StmtKind::Assign && ir::root_of(program, stmt.operands[0]).op == ir::Op::Member &&
                   program.types.kind(program.exprs[stmt.operands[0]].type) == ir::TypeKind::Dist)
                 draws.report_in(stmt.operands[1]);
             }});
    return;
  }
  for (const ir::FunctionId function : ir::reachable_functions(program, {start}))
    FrozenDraws(subject, function).report_in(program.functions[function].body);
}

} // namespace devsc::lint
