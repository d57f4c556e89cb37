#include "diagram/path.h"
#include "ir/variants.h"

#include <algorithm>

namespace devsc::diagram {

using ir::Op;

TermId Path::evaluate(ir::ExprId id) {
  spend();
  const ir::Expr& expr = program_.exprs[id];
  switch (expr.op) {
  case Op::Integer:
    return terms_.known(expr.type, expr.value);
  case Op::Local:
    return local(expr.value);
  case Op::Member:
    return members_[expr.value];
  case Op::Current:
    return evaluate(assigned_);
  case Op::Bind:
    set_local(expr.value, evaluate(expr.operands[0]));
    return evaluate(expr.operands[1]);
  case Op::Do:
    run(expr.body);
    return terms_.as_written(expr, ++version_);
  case Op::CheckRange:
  case Op::NonZero:
  case Op::ToReal:
    return evaluate(expr.operands[0]);
  case Op::And:
  case Op::Or:
  case Op::Conditional:
    return evaluate_choice(id);
  case Op::Call:
    return evaluate_call(id);
  case Op::MakeStruct:
    if (program_.types.is_optional(expr.type) && ir::is_bare_variant(program_, id))
      return terms_.named("none", {});
    break;
  case Op::Field:
    if (program_.types.is_optional(program_.exprs[expr.operands[0]].type) && expr.value == ir::tag_field)
      return terms_.test(Op::NotEqual, evaluate(expr.operands[0]), terms_.named("none", {}));
    break;
  case Op::Bag:
    if (expr.operands.empty())
      return terms_.named(model_.inputs[expr.value].name, ir::signal_type);
    break;
  default:
    break;
  }
  const TermId result = terms_.apply(expr, evaluate_all(expr.operands), expr.op == Op::Draw ? ++version_ : 0);
  if (ir::changes_place(expr.op))
    forget(expr.operands[0]);
  return result;
}

std::vector<TermId> Path::evaluate_all(const std::vector<ir::ExprId>& ids) {
  std::vector<TermId> values;
  values.reserve(ids.size());
  for (const ir::ExprId id : ids)
    values.push_back(evaluate(id));
  return values;
}

/// An open condition stays in the term, unless what it controls has effects.
TermId Path::evaluate_choice(ir::ExprId id) {
  const ir::Expr& expr = program_.exprs[id];
  const TermId condition = evaluate(expr.operands[0]);
  const auto has_effects = [&](ir::ExprId branch) {
    const ir::Footprint footprint = ir::footprint(program_, branch);
    return matters(footprint) || !footprint.changed_places.empty();
  };
  if (!lookup(condition) && std::none_of(expr.operands.begin() + 1, expr.operands.end(), has_effects)) {
    std::vector<TermId> operands = evaluate_all({expr.operands.begin() + 1, expr.operands.end()});
    operands.insert(operands.begin(), condition);
    return terms_.apply(expr, std::move(operands));
  }
  const bool holds = decide(condition);
  if (expr.op == Op::Conditional)
    return evaluate(expr.operands[holds ? 1 : 2]);
  return holds == (expr.op == Op::And) ? evaluate(expr.operands[1]) : terms_.known(ir::bool_type, holds ? 1 : 0);
}

/// A function is entered if it may have to do with the phase or the messages; any other call is shown as written.
TermId Path::evaluate_call(ir::ExprId id) {
  const ir::Expr& expr = program_.exprs[id];
  const auto callee = static_cast<ir::FunctionId>(expr.value);
  const ir::Function& function = program_.functions[callee];
  std::vector<TermId> arguments = evaluate_all(expr.operands);
  const ir::Footprint footprint = ir::footprint(program_, id);
  const auto is_variant = [&](ir::TypeId type) { return program_.types.kind(type) == ir::TypeKind::Enum; };
  const auto is_known_variant = [&](TermId term) { return terms_[term].is_known() && is_variant(terms_[term].type); };
  const bool may_follow_phase = phase_ && (footprint.members.contains(*phase_) || is_variant(function.result) ||
                                           std::any_of(arguments.begin(), arguments.end(), is_known_variant));
  const bool is_recursive = std::find(callers_.begin(), callers_.end(), callee) != callers_.end();
  if ((matters(footprint) || may_follow_phase) && !is_recursive) {
    call(callee, arguments);
    return frame_.result;
  }
  for (const ir::ExprId place : footprint.changed_places)
    forget(place);
  version_ += function.effects.draws ? 1 : 0;
  return terms_.apply(expr, std::move(arguments), function.model || function.effects.draws ? version_ : 0);
}

TermId Path::local(std::int64_t index) {
  if (!frame_.locals.contains(index)) {
    const ir::Local& declared = frame_.function->locals[index];
    frame_.locals[index] = terms_.named(declared.name, declared.type, ++version_);
  }
  return frame_.locals[index];
}

/// A long value goes by the name that the modeller gave it.
void Path::set_local(std::int64_t index, TermId value) {
  constexpr std::size_t longest_text = 20;
  const Term& term = terms_[value];
  const bool may_be_phase = term.is_known() || program_.types.kind(term.type) == ir::TypeKind::Enum;
  if (may_be_phase || term.text.size() <= longest_text || frame_.function->locals[index].name.empty())
    frame_.locals[index] = value;
  else
    frame_.locals.erase(index);
}

void Path::assign(ir::ExprId place, ir::ExprId value) {
  assigned_ = place;
  const TermId term = evaluate(value);
  const ir::Expr& target = program_.exprs[place];
  if (target.op == Op::Local) {
    set_local(target.value, term);
  } else if (target.op == Op::Member) {
    members_[target.value] = term;
    ++version_;
  } else {
    forget(place);
  }
}

/// A field whose new value cannot be put in words is shown primed.
void Path::forget(ir::ExprId place) {
  const ir::Expr& root = ir::root_of(program_, place);
  if (root.op == Op::Local) {
    frame_.locals.erase(root.value);
    return;
  }
  const ir::Member& member = model_.atomic()->members[root.value];
  members_[root.value] = terms_.named(member.name + "′", member.type, ++version_);
}

bool Path::is_phase(ir::ExprId place) const {
  const ir::Expr& expr = program_.exprs[place];
  return phase_ && expr.op == Op::Member && expr.value == *phase_;
}

} // namespace devsc::diagram
