#include "diagram/trail.h"

#include "diagram/sugar.h"
#include "evaluate/evaluate.h"
#include "ir/variants.h"

#include <algorithm>

namespace devsc::diagram {

using ir::Op;

TermId Trail::evaluate(ir::ExprId id) {
  spend();
  const ir::Expr& expr = program_.exprs[id];
  if (const auto sugar = as_sugar(program_, expr))
    return evaluate_sugar(*sugar);
  if (converts_optional(program_, expr))
    return evaluate(expr.operands[0]);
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
    return evaluate_do(id);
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
  case Op::Constant:
  case Op::MakeStruct:
  case Op::Field:
    if (const auto value = evaluate_variant(id))
      return *value;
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

std::vector<TermId> Trail::evaluate_all(const std::vector<ir::ExprId>& ids) {
  std::vector<TermId> values;
  values.reserve(ids.size());
  for (const ir::ExprId id : ids)
    values.push_back(evaluate(id));
  return values;
}

/// An open condition stays in the term, unless what it controls has effects.
TermId Trail::evaluate_choice(ir::ExprId id) {
  const ir::Expr& expr = program_.exprs[id];
  const TermId condition = evaluate(expr.operands[0]);
  if (!lookup(condition) && is_shared_name(program_, expr))
    return evaluate(expr.operands[1]);
  if (!lookup(condition) && std::none_of(expr.operands.begin() + 1, expr.operands.end(),
                                         [&](ir::ExprId branch) { return has_effects(branch); })) {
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
TermId Trail::evaluate_call(ir::ExprId id) {
  const ir::Expr& expr = program_.exprs[id];
  const auto callee = static_cast<ir::FunctionId>(expr.value);
  const ir::Function& function = program_.functions[callee];
  std::vector<TermId> arguments = evaluate_all(expr.operands);
  const ir::Footprint footprint = written_footprint(program_, *frame_.function, id);
  const auto is_variant = [&](ir::TypeId type) { return !program_.types.variants(type).empty(); };
  const auto is_known_variant = [&](TermId term) {
    return (terms_[term].is_known() || terms_[term].op == Op::MakeVariant) && is_variant(terms_[term].type);
  };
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

bool Trail::has_effects(ir::ExprId id) const {
  const ir::Footprint footprint = written_footprint(program_, *frame_.function, id);
  return matters(footprint) || !footprint.changed_places.empty();
}

TermId Trail::evaluate_sugar(const ir::Expr& expr) {
  return expr.op == Op::Fallback ? evaluate_fallback(expr) : terms_.apply(expr, evaluate_all(expr.operands));
}

/// As for any choice, `??` stays in the term unless its right side has effects.
TermId Trail::evaluate_fallback(const ir::Expr& expr) {
  const TermId optional = evaluate(expr.operands[0]);
  const TermId has_value = terms_.tag(optional);
  if (!lookup(has_value) && !has_effects(expr.operands[1]))
    return terms_.apply(expr, {optional, evaluate(expr.operands[1])});
  if (!decide(has_value))
    return evaluate(expr.operands[1]);
  if (program_.types.is_optional(expr.type))
    return optional;
  return terms_.payload(optional, {.type = expr.type, .value = ir::held_field}, terms_[optional].text);
}

/// A comprehension, `sum` or the like is shown as written. It is run only for the effects of the functions it calls.
TermId Trail::evaluate_do(ir::ExprId id) {
  const ir::Expr& expr = program_.exprs[id];
  const std::vector<ir::ExprId> names = free_names(program_, *frame_.function, id);
  std::vector<TermId> values = evaluate_all(names);
  const ir::Footprint footprint = written_footprint(program_, *frame_.function, id);
  if (has_effects(id))
    run(expr.body);
  version_ += footprint.ops.contains(Op::Draw) ? 1 : 0;
  const bool may_vary =
      footprint.ops.contains(Op::Draw) || (footprint.ops.contains(Op::Call) && !footprint.members.empty());
  return terms_.as_written(expr, names, std::move(values), may_vary ? version_ : 0);
}

/// The value that `if let` takes goes by its new name.
TermId Trail::evaluate_start(const ir::Stmt& declaration) {
  const ir::Expr& start = program_.exprs[declaration.operands[0]];
  if (start.op != Op::Field || !program_.types.is_optional(program_.exprs[start.operands[0]].type))
    return evaluate(declaration.operands[0]);
  return terms_.payload(evaluate(start.operands[0]), start, frame_.function->locals[declaration.value].name);
}

/// Nothing unless the expression makes or takes apart an optional or an enum with payloads.
std::optional<TermId> Trail::evaluate_variant(ir::ExprId id) {
  const ir::Expr& expr = program_.exprs[id];
  const ir::TypeId type = expr.op == Op::Field ? program_.exprs[expr.operands[0]].type : expr.type;
  if (program_.types[type].form == ir::StructForm::Plain)
    return std::nullopt;
  if (expr.op == Op::MakeStruct)
    return ir::is_bare_variant(program_, id)
               ? terms_.variant(type, program_.exprs[expr.operands[ir::tag_field]].value, "")
               : terms_.constructed(expr, evaluate_all(expr.operands));
  const std::string written = terms_.source_of(expr);
  if (expr.op == Op::Field) {
    const TermId whole = evaluate(expr.operands[0]);
    return expr.value == ir::tag_field ? terms_.tag(whole) : terms_.payload(whole, expr, written);
  }
  const evaluate::Result constant = evaluate::evaluate(program_, id);
  const auto* value = std::get_if<evaluate::Value>(&constant);
  return value ? std::optional(terms_.variant(type, value->items()[ir::tag_field].integer(), written)) : std::nullopt;
}

TermId Trail::local(std::int64_t index) {
  if (!frame_.locals.contains(index)) {
    const ir::Local& declared = frame_.function->locals[index];
    frame_.locals[index] = terms_.named(declared.name, declared.type, ++version_);
  }
  return frame_.locals[index];
}

/// A long value goes by the name that the modeller gave it.
void Trail::set_local(std::int64_t index, TermId value) {
  constexpr std::size_t longest_text = 20;
  const Term& term = terms_[value];
  const bool may_be_phase =
      term.is_known() || program_.types.kind(term.type) == ir::TypeKind::Enum ||
      (phase_ && !program_.types.variants(term.type).empty() && term.type == model_.atomic()->members[*phase_].type);
  if (may_be_phase || term.text.size() <= longest_text || frame_.function->locals[index].name.empty())
    frame_.locals[index] = value;
  else
    frame_.locals.erase(index);
}

void Trail::assign(ir::ExprId place, ir::ExprId value) {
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
void Trail::forget(ir::ExprId place) {
  const ir::Expr& root = ir::root_of(program_, place);
  if (root.op == Op::Local) {
    frame_.locals.erase(root.value);
    return;
  }
  const ir::Member& member = model_.atomic()->members[root.value];
  members_[root.value] = terms_.named(member.name + "′", member.type, ++version_);
}

bool Trail::is_phase(ir::ExprId place) const {
  const ir::Expr& expr = program_.exprs[place];
  return phase_ && expr.op == Op::Member && expr.value == *phase_;
}

} // namespace devsc::diagram
