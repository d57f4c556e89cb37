#include "lint/codes.h"
#include "lint/lints.h"

#include <fmt/core.h>

#include <map>
#include <string>

namespace devsc::lint {
namespace {

/// A text that is equal for two couplings if they add the same route, whatever they call their message.
class RouteKey {
public:
  RouteKey(const ir::Program& program, const ir::Coupling& coupling) : program_(program), coupling_(coupling) {
    add(coupling.from);
    add(coupling.to);
    add(coupling.filter);
    add(coupling.delay);
    add(coupling.value);
  }

  std::string text;

private:
  void add(std::optional<ir::ExprId> id) {
    text += '(';
    if (id) {
      const ir::Expr& expr = program_.exprs[*id];
      const bool is_message = expr.op == ir::Op::Local && expr.value == coupling_.message;
      const bool draws =
          expr.op == ir::Op::Draw ||
          (expr.op == ir::Op::Call && program_.functions[static_cast<ir::FunctionId>(expr.value)].effects.draws);
      text += fmt::format("{} {} {} {} {}:{}", static_cast<int>(expr.op), is_message ? -1 : expr.value, expr.real,
                          draws ? ir::index_of(*id) : 0, expr.text.size(), expr.text);
      for (const ir::ExprId operand : expr.operands)
        add(operand);
    }
    text += ')';
  }

  void add(const ir::Endpoint& end) {
    text += fmt::format("{}.{}", end.component ? std::to_string(ir::index_of(*end.component)) : "", end.port);
    for (const ir::ExprId index : end.indices)
      add(index);
    add(end.port_index);
  }

  const ir::Program& program_;
  const ir::Coupling& coupling_;
};

using Routes = std::map<std::string, source::Span>;

/// `earlier` has the routes that have surely been added by the time that the block runs.
void check_couplings(const Subject& subject, const ir::Block& block, Routes& earlier) {
  std::vector<std::string> added;
  for (const ir::StmtId id : block) {
    const ir::Stmt& stmt = subject.program.stmts[id];
    Routes of_each_item;
    check_couplings(subject, stmt.body, stmt.kind == ir::StmtKind::CoupleEach ? of_each_item : earlier);
    check_couplings(subject, stmt.otherwise, earlier);
    if (stmt.kind != ir::StmtKind::Couple)
      continue;
    const ir::Coupling& coupling = subject.program.couplings[ir::CouplingId{stmt.value}];
    if (coupling.action != ir::Coupling::Action::Send)
      continue;
    const auto [first, is_new] = earlier.emplace(RouteKey(subject.program, coupling).text, coupling.to.span);
    if (is_new)
      added.push_back(first->first);
    else
      subject.diagnostics
          .warning(codes::duplicate_coupling, coupling.to.span,
                   "this coupling is written twice, so each message is delivered twice")
          .with_secondary(first->second, "first written here")
          .with_help("remove one of them");
  }
  for (const std::string& key : added)
    earlier.erase(key);
}

} // namespace

void find_duplicate_couplings(const Subject& subject) {
  Routes earlier;
  check_couplings(subject, subject.program.functions[subject.model.coupled()->body].body, earlier);
}

} // namespace devsc::lint
