#include "diagram/trail.h"

#include "diagram/sugar.h"
#include "diagram/wording.h"

#include <algorithm>
#include <utility>

namespace devsc::diagram {

using ir::Op;
using ir::StmtKind;

Trail::Trail(const ir::Program& program, const ir::Model& model, Terms& terms, std::optional<std::uint32_t> phase,
             std::vector<bool> choices)
    : program_(program), model_(model), terms_(terms), phase_(phase), choices_(std::move(choices)) {
  for (const ir::Member& member : model.atomic()->members)
    members_.push_back(terms.named(member.name, member.type));
}

void Trail::set_phase(std::int64_t variant) {
  if (!phase_)
    return;
  const ir::Member& member = model_.atomic()->members[*phase_];
  members_[*phase_] = terms_.variant(member.type, variant, member.name);
}

std::int64_t Trail::phase() {
  if (!phase_ || is_illegal_)
    return 0;
  const TermId value = terms_.tag(settle(members_[*phase_]));
  const ir::TypeId type = terms_[value].type;
  if (type == ir::bool_type)
    return decide(value) ? 1 : 0;
  const auto last = static_cast<std::int64_t>(program_.types[type].variants.size()) - 1;
  for (std::int64_t variant = 0; variant < last; ++variant)
    if (decide(terms_.test(Op::Equal, value, terms_.known(type, variant))))
      return variant;
  return last;
}

void Trail::spend() {
  constexpr std::int64_t most_work = 20'000;
  if (++work_ > most_work)
    throw TooIntricate();
}

std::optional<bool> Trail::lookup(TermId condition) {
  spend();
  const Term& term = terms_[condition];
  if (term.is_known())
    return term.value != 0;
  if (facts_.contains(condition))
    return true;
  if (facts_.contains(terms_.negation(condition)))
    return false;
  if ((term.op == Op::Equal || term.op == Op::NotEqual) && terms_[term.operands[1]].is_known() &&
      constants_.contains(term.operands[0]))
    return (constants_.at(term.operands[0]) == term.operands[1]) == (term.op == Op::Equal);
  if (term.op != Op::And && term.op != Op::Or)
    return std::nullopt;
  const bool decisive = term.op == Op::Or;
  const auto left = lookup(term.operands[0]);
  const auto right = lookup(term.operands[1]);
  if (left == decisive || right == decisive)
    return decisive;
  return left && right ? left : std::nullopt;
}

void Trail::assume(TermId condition) {
  spend();
  const Term& term = terms_[condition];
  facts_.insert(condition);
  if (term.op == Op::Equal && terms_[term.operands[1]].is_known())
    constants_[term.operands[0]] = term.operands[1];
  if (term.op == Op::And)
    for (const TermId operand : term.operands)
      assume(operand);
  if (const auto last = terms_.last_variant(condition, facts_))
    assume(*last);
}

bool Trail::decide(TermId condition) {
  condition = settle(condition);
  if (const auto settled = lookup(condition))
    return *settled;
  if (choices_.size() == guards_.size())
    choices_.push_back(false);
  const bool holds = !choices_[guards_.size()];
  guards_.push_back(holds ? condition : terms_.negation(condition));
  assume(guards_.back());
  return holds;
}

TermId Trail::settle(TermId term) {
  while (terms_[term].op == Op::Conditional)
    term = terms_[term].operands[decide(terms_[term].operands[0]) ? 1 : 2];
  return term;
}

TermId Trail::has_messages(std::uint32_t port) {
  return terms_.has_items(terms_.named(model_.inputs[port].name, ir::signal_type));
}

Trail::End Trail::call(ir::FunctionId id, const std::vector<TermId>& arguments) {
  constexpr std::size_t deepest = 32;
  if (callers_.size() == deepest)
    throw TooIntricate();
  Frame caller = std::exchange(frame_, {.function = &program_.functions[id], .result = terms_.named("…", {})});
  for (std::size_t i = 0; i < arguments.size(); ++i)
    set_local(static_cast<std::int64_t>(i), arguments[i]);
  callers_.push_back(id);
  const End end = run(frame_.function->body);
  callers_.pop_back();
  caller.result = frame_.result;
  frame_ = std::move(caller);
  return is_illegal_ ? End::Illegal : end;
}

TermId Trail::result_of(ir::FunctionId id) {
  call(id);
  return settle(frame_.result);
}

Trail::End Trail::run(const ir::Block& block) {
  for (const ir::StmtId id : block) {
    if (is_illegal_)
      return End::Illegal;
    if (const End end = run(id); end != End::Next)
      return end;
  }
  return End::Next;
}

Trail::End Trail::run(ir::StmtId id) {
  spend();
  const ir::Stmt& stmt = program_.stmts[id];
  switch (stmt.kind) {
  case StmtKind::Declare:
    set_local(stmt.value, evaluate_start(stmt));
    return End::Next;
  case StmtKind::Assign:
    assign(stmt.operands[0], stmt.operands[1]);
    return End::Next;
  case StmtKind::If:
    return run_if(stmt, id);
  case StmtKind::While:
  case StmtKind::ForBelow:
  case StmtKind::ForUpTo:
  case StmtKind::ForEach:
    return run_loop(stmt, written_footprint(program_, *frame_.function, ir::Block{id}));
  case StmtKind::Break:
  case StmtKind::Continue:
    return End::Jump;
  case StmtKind::Return:
    if (!stmt.operands.empty())
      frame_.result = evaluate(stmt.operands[0]);
    return End::Return;
  case StmtKind::Keep:
    return End::Keep;
  case StmtKind::Illegal:
    is_illegal_ = true;
    return End::Illegal;
  case StmtKind::Emit:
    emit(stmt);
    return End::Next;
  case StmtKind::Assume:
  case StmtKind::Act:
    return End::Next;
  case StmtKind::Evaluate:
  case StmtKind::Print:
  case StmtKind::Stop:
  case StmtKind::Require:
  case StmtKind::SetElapsed:
  case StmtKind::Record:
  case StmtKind::SizePort:
  case StmtKind::SetBound:
  case StmtKind::Component:
  case StmtKind::Couple:
  case StmtKind::CoupleEach:
  case StmtKind::New:
  case StmtKind::Select:
  case StmtKind::Invariant:
  case StmtKind::Watch:
    break;
  }
  evaluate_all(stmt.operands);
  return End::Next;
}

Trail::End Trail::run_if(const ir::Stmt& stmt, ir::StmtId id) {
  if (is_built_in_check(program_, stmt))
    return End::Next;
  const TermId condition = evaluate(stmt.operands[0]);
  if (!lookup(condition)) {
    const ir::Footprint footprint = written_footprint(program_, *frame_.function, ir::Block{id});
    const auto& own = footprint.own_statements;
    if (!matters(footprint) && !own.contains(StmtKind::Break) && !own.contains(StmtKind::Continue)) {
      for (const ir::ExprId place : footprint.changed_places)
        forget(place);
      return End::Next;
    }
  }
  return run(decide(condition) ? stmt.body : stmt.otherwise);
}

Trail::End Trail::run_loop(const ir::Stmt& loop, const ir::Footprint& footprint) {
  End end = End::Next;
  if (matters(footprint) && decide(is_entered(loop)))
    end = run(loop.body);
  for (const ir::ExprId place : footprint.changed_places)
    if (!is_phase(place))
      forget(place);
  return end == End::Jump ? End::Next : end;
}

TermId Trail::is_entered(const ir::Stmt& loop) {
  const std::vector<TermId> operands = evaluate_all(loop.operands);
  if (loop.kind == StmtKind::While)
    return operands[0];
  if (loop.kind == StmtKind::ForEach)
    return terms_.has_items(operands[0]);
  return terms_.test(loop.kind == StmtKind::ForBelow ? Op::Greater : Op::GreaterEqual, operands[1], operands[0]);
}

void Trail::emit(const ir::Stmt& stmt) {
  constexpr std::size_t longest_value = 24;
  const ir::Port& port = model_.outputs[stmt.value];
  const std::vector<TermId> operands = evaluate_all(stmt.operands);
  std::string text = "!" + port.name;
  if (port.is_array)
    text += "[" + shortened(terms_[operands.front()].text, longest_value) + "]";
  if (port.type != ir::signal_type)
    text += "(" + shortened(terms_[operands.back()].text, longest_value) + ")";
  outputs_.push_back(std::move(text));
}

bool Trail::matters(const ir::Footprint& footprint) const {
  const auto has = [&](StmtKind kind) { return footprint.statements.contains(kind); };
  const auto holds_phase = [&](ir::ExprId place) {
    const ir::Expr& expr = program_.exprs[place];
    return is_phase(place) || (phase_ && expr.op == Op::Local && expr.type != ir::bool_type &&
                               expr.type == model_.atomic()->members[*phase_].type);
  };
  return has(StmtKind::Keep) || has(StmtKind::Emit) || has(StmtKind::Illegal) ||
         footprint.own_statements.contains(StmtKind::Return) ||
         std::any_of(footprint.changed_places.begin(), footprint.changed_places.end(), holds_phase);
}

} // namespace devsc::diagram
