#include "codegen/specialization.h"

#include "codegen/literal_exprs.h"
#include "devs/distribution_kind.h"
#include "ir/footprint.h"
#include "ir/walk.h"

#include <algorithm>

namespace devsc::codegen {

using ir::Op;
using ir::StmtKind;

/// Finds the members that may be changed by code that can run.
class Specialization::ChangeFinder {
public:
  ChangeFinder(const Specialization& known, std::set<std::int64_t>& changed)
      : known_(known), program_(known.program_), changed_(changed) {}

  void add(ir::FunctionId function) {
    if (program_.functions[function].effects.changes_state && seen_.insert(function).second)
      pending_.push_back(function);
  }

  void scan(std::span<const ir::StmtId> block) {
    for (const ir::StmtId id : block)
      scan(program_.stmts[id]);
  }

  void scan_added() {
    while (!pending_.empty()) {
      const ir::FunctionId next = pending_.back();
      pending_.pop_back();
      scan(program_.functions[next].body);
    }
  }

private:
  void scan(const ir::Stmt& stmt) {
    for (const ir::ExprId operand : stmt.operands)
      scan(program_.exprs[operand]);
    if (stmt.kind == StmtKind::Assign)
      change(stmt.operands[0]);
    const bool has_condition = stmt.kind == StmtKind::If || stmt.kind == StmtKind::While;
    const std::optional<bool> truth = has_condition ? known_.truth_of(stmt.operands[0]) : std::nullopt;
    if (truth != false && !(stmt.kind == StmtKind::ForEach && known_.is_empty(stmt.operands[0])))
      scan(stmt.body);
    if (truth != true)
      scan(stmt.otherwise);
  }

  void scan(const ir::Expr& expr) {
    scan(expr.body);
    if (expr.op == Op::Call)
      add(static_cast<ir::FunctionId>(expr.value));
    if (ir::changes_place(expr.op) && !(expr.op == Op::Clear && known_.is_empty(expr.operands[0])))
      change(expr.operands[0]);
    const bool chooses = expr.op == Op::And || expr.op == Op::Or || expr.op == Op::Conditional;
    const std::optional<bool> truth = chooses ? known_.truth_of(expr.operands[0]) : std::nullopt;
    for (std::size_t index = 0; index < expr.operands.size(); ++index)
      if (const bool runs_if = index == 1 && expr.op != Op::Or; truth != !runs_if)
        scan(program_.exprs[expr.operands[index]]);
  }

  void change(ir::ExprId place) {
    if (const ir::Expr& root = ir::root_of(program_, place); root.op == Op::Member)
      changed_.insert(root.value);
  }

  const Specialization& known_;
  const ir::Program& program_;
  std::set<std::int64_t>& changed_;
  std::set<ir::FunctionId> seen_;
  std::vector<ir::FunctionId> pending_;
};

Specialization::Specialization(const ir::Program& program, ir::ModelId model, const ConstantParameters& parameters)
    : program_(program) {
  const ir::Atomic& atomic = *program.models[model].atomic();
  members_.resize(atomic.members.size());
  for (std::uint32_t index = 0; index < members_.size(); ++index)
    if (const auto given = parameters.find({model, index}); given != parameters.end())
      members_[index] = &program.exprs[given->second];

  const std::span initialize(program.functions[atomic.initialize].body);
  const auto fields =
      static_cast<std::size_t>(std::ranges::count(atomic.members, ir::Member::Role::Field, &ir::Member::role));
  // It supposes that no field changes, and gives that up for one after another until the rest bear it out.
  std::set<std::int64_t> changed;
  if (atomic.equations) { // the solver changes these
    changed.insert(atomic.equations->solution);
    for (const ir::Equation& equation : atomic.equations->all)
      changed.insert(equation.member);
  }
  for (std::size_t known_changes = SIZE_MAX; std::exchange(known_changes, changed.size()) != changed.size();) {
    for (const ir::StmtId start : initialize.first(fields)) {
      const std::vector<ir::ExprId>& sides = program.stmts[start].operands;
      const std::int64_t field = program.exprs[sides[0]].value;
      members_[field] = changed.contains(field) ? nullptr : value_of(sides[1]);
    }
    ChangeFinder finder(*this, changed);
    finder.scan(initialize.subspan(fields));
    for (const ir::FunctionId section : ir::sections(program.models[model]))
      if (section != atomic.initialize)
        finder.add(section);
    finder.scan_added();
  }
}

const ir::Expr* Specialization::value_of(ir::ExprId id) const { return fold(program_.exprs[id], 0); }

std::optional<bool> Specialization::truth_of(ir::ExprId condition) const {
  const ir::Expr* value = value_of(condition);
  return value ? std::optional(value->value != 0) : std::nullopt;
}

bool Specialization::is_empty(ir::ExprId id) const {
  const ir::Expr* value = value_of(id);
  return value && value->op == Op::MakeList;
}

const ir::Expr* Specialization::fold(const ir::Expr& expr, unsigned depth) const {
  constexpr unsigned deepest = 16; // every part of an expression is asked about, so each question must be quick
  if (depth > deepest)
    return nullptr;
  const auto operand = [&](std::size_t index) { return fold(program_.exprs[expr.operands[index]], depth + 1); };
  switch (expr.op) {
  case Op::Member:
    return members_[expr.value];
  case Op::Constant:
    return fold(program_.exprs[program_.constants[static_cast<ir::ConstantId>(expr.value)].value], depth + 1);
  case Op::Length: {
    const ir::Expr* collection = operand(0);
    return collection && collection->op == Op::MakeList ? &zero_ : nullptr;
  }
  case Op::Not: {
    const ir::Expr* truth = operand(0);
    return truth ? boolean(truth->value == 0) : nullptr;
  }
  case Op::And:
  case Op::Or: {
    const ir::Expr* first = operand(0);
    return first && (first->value != 0) == (expr.op == Op::And) ? operand(1) : first;
  }
  case Op::Conditional: {
    const ir::Expr* condition = operand(0);
    return condition ? operand(condition->value != 0 ? 1 : 2) : nullptr;
  }
  case Op::Equal:
  case Op::NotEqual:
  case Op::Less:
  case Op::LessEqual:
  case Op::Greater:
  case Op::GreaterEqual:
    return compare(expr, depth);
  default:
    // Any other distribution is checked when it is made.
    return is_literal(program_, expr) &&
                   (expr.op != Op::MakeDist || static_cast<devs::DistKind>(expr.value) == devs::DistKind::Constant)
               ? &expr
               : nullptr;
  }
}

const ir::Expr* Specialization::compare(const ir::Expr& expr, unsigned depth) const {
  const ir::Expr* a = fold(program_.exprs[expr.operands[0]], depth + 1);
  const ir::Expr* b = a ? fold(program_.exprs[expr.operands[1]], depth + 1) : nullptr;
  if (!b || a->op == Op::Real)
    return nullptr;
  if (expr.op == Op::Equal || expr.op == Op::NotEqual)
    return boolean(are_same_literal(program_, *a, *b) == (expr.op == Op::Equal));
  if (a->op != Op::Integer)
    return nullptr;
  if (a->value == b->value)
    return boolean(expr.op == Op::LessEqual || expr.op == Op::GreaterEqual);
  return boolean((a->value < b->value) == (expr.op == Op::Less || expr.op == Op::LessEqual));
}

} // namespace devsc::codegen
