#include "ir/continuity.h"

#include "ir/walk.h"

#include <algorithm>
#include <utility>

namespace devsc::ir {

bool reads_continuous(const Atomic& model, const Footprint& footprint) {
  return footprint.ops.contains(Op::Now) || std::ranges::any_of(footprint.members, [&](std::uint32_t member) {
           return model.members[member].is_continuous;
         });
}

bool is_continuous_member(const Program& program, const Expr& expr) {
  if (expr.op != Op::ComponentMember)
    return false;
  const Component& component = program.components[static_cast<ComponentId>(program.exprs[expr.operands[0]].value)];
  return program.models[component.model].atomic()->members[expr.value].is_continuous;
}

bool observes_continuous(const Program& program, ExprId root) {
  bool is_found = false;
  walk(program, root, {.on_expr = [&](ExprId, const Expr& expr) { is_found |= is_continuous_member(program, expr); }});
  return is_found;
}

template <class Code>
void Continuity::find_locals(const Code& code) {
  const auto note_change = [&](const std::vector<ExprId>& operands) {
    if (const Expr& root = root_of(program_, operands[0]);
        root.op == Op::Local &&
        std::any_of(operands.begin() + 1, operands.end(), [&](ExprId id) { return varies(id); }))
      locals_.insert(root.value);
  };
  const auto on_expr = [&](ExprId, const Expr& expr) {
    if (expr.op == Op::Bind && varies(expr.operands[0]))
      locals_.insert(expr.value);
    else if (changes_place(expr.op))
      note_change(expr.operands);
  };
  const auto on_stmt = [&](StmtId, const Stmt& stmt) {
    if (stmt.kind == StmtKind::Assign)
      note_change(stmt.operands);
    else if ((stmt.kind == StmtKind::Declare || stmt.kind == StmtKind::ForEach) && varies(stmt.operands[0]))
      locals_.insert({stmt.value, stmt.second.value_or(stmt.value)});
  };
  for (std::size_t known = SIZE_MAX; std::exchange(known, locals_.size()) != locals_.size();)
    walk(program_, code, {on_expr, on_stmt});
}

Continuity::Continuity(const Program& program, const Atomic& model, const Block& code, std::set<std::uint32_t> locals)
    : program_(program), model_(model), locals_(std::move(locals)) {
  find_locals(code);
}

Continuity::Continuity(const Program& program, const Atomic& model, ExprId code) : program_(program), model_(model) {
  find_locals(code);
}

bool Continuity::can_vary(TypeId type, std::set<TypeId> around) const {
  const Type& whole = program_.types[type];
  switch (whole.kind) {
  case TypeKind::Real:
  case TypeKind::Time:
    return true;
  case TypeKind::List:
  case TypeKind::Heap:
  case TypeKind::Map:
    return can_vary(whole.element, around) || (whole.kind != TypeKind::List && can_vary(whole.key, around));
  case TypeKind::Struct:
    return around.insert(type).second &&
           std::ranges::any_of(whole.fields, [&](const Field& field) { return can_vary(field.type, around); });
  default:
    return false;
  }
}

bool Continuity::varies(ExprId id) const {
  const Expr& expr = program_.exprs[id];
  if (!can_vary(expr.type))
    return false;
  switch (expr.op) {
  case Op::Now:
  case Op::Current:
    return true;
  case Op::Member:
    return model_.members[expr.value].is_continuous;
  case Op::Local:
    return locals_.contains(expr.value);
  case Op::Bind:
    return varies(expr.operands[1]);
  default:
    return (expr.op == Op::Call && is_sensitive(static_cast<FunctionId>(expr.value))) ||
           std::ranges::any_of(expr.operands, [&](ExprId operand) { return varies(operand); });
  }
}

bool Continuity::is_sensitive(FunctionId function) const {
  const auto [entry, is_new] = sensitive_.try_emplace(function);
  if (is_new)
    entry->second = reads_continuous(model_, footprint(program_, program_.functions[function].body));
  return entry->second;
}

} // namespace devsc::ir
