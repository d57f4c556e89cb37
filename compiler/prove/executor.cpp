#include "prove/executor.h"

#include <algorithm>
#include <utility>

namespace devsc::prove {
namespace {

constexpr std::int64_t most_work = 100'000;
constexpr std::size_t deepest_call = 48;
constexpr std::int64_t most_copies = 16;

} // namespace

using ir::StmtKind;

Executor::Executor(const ir::Program& program, const ir::Model& model) : program(program), model(model) {
  trail.state.members.resize(model.atomic()->members.size());
  occasion.now = occasion.elapsed = occasion.remaining = terms.number(0);
}

void Executor::spend() {
  if (++work_ > most_work)
    throw GiveUp();
}

State Executor::merge(Term selector, const State& a, const State& b) {
  if (a.reach == never || b.reach == never)
    return b.reach == never ? a : b;
  State merged = a;
  merged.reach = terms.either(a.reach, b.reach);
  const auto merge_all = [&](auto& ours, const auto& theirs) {
    for (std::size_t i = 0; i < ours.size(); ++i)
      if (theirs[i] && ours[i] != theirs[i])
        ours[i] = ours[i] ? symbols.choice(selector, *ours[i], *theirs[i]) : theirs[i];
  };
  merge_all(merged.members, b.members);
  merge_all(merged.locals, b.locals);
  return merged;
}

void Executor::branch(Term condition, const std::function<void()>& then, const std::function<void()>& otherwise) {
  State other = trail.state;
  trail.assume(condition);
  if (trail.state.reach != never)
    then();
  std::swap(other, trail.state);
  trail.assume(terms.negation(condition));
  if (trail.state.reach != never)
    otherwise();
  trail.state = merge(condition, other, trail.state);
}

void Executor::leave(State& exits) {
  exits = merge(trail.state.reach, trail.state, exits);
  trail.assume(never);
}

State Executor::take_kept() {
  State none = trail.state;
  none.reach = never;
  return merge(never, none, std::exchange(kept_, {}));
}

void Executor::havoc(const ir::Footprint& footprint) {
  for (const ir::ExprId place : footprint.changed_places)
    havoc_place(place);
}

Symbol Executor::inline_call(const ir::Function& function, const std::vector<Symbol>& arguments, bool is_general) {
  if (stack_.size() >= deepest_call)
    throw GiveUp();
  auto caller_locals = std::exchange(trail.state.locals, {arguments.begin(), arguments.end()});
  trail.state.locals.resize(function.locals.size());
  stack_.push_back({&function, is_general});
  run(function.body);
  trail.state.locals = {symbols.fresh(function.result)};
  leave(stack_.back().returned);
  trail.state = std::move(stack_.back().returned);
  stack_.pop_back();
  return *std::exchange(trail.state.locals, std::move(caller_locals))[0];
}

Symbol Executor::call(ir::FunctionId id, const std::vector<Symbol>& arguments) {
  const ir::Function& function = program.functions[id];
  if (function.is_scheduling) {
    trail.may_fail();
    return symbols.fresh(function.result);
  }
  const auto is_running = [&](const Activation& activation) { return activation.function == &function; };
  if (!function.is_extern && std::ranges::none_of(stack_, is_running))
    return inline_call(function, arguments, false);

  trail.may_fail();
  ir::Footprint changes = ir::footprint(program, function.body);
  std::erase_if(changes.changed_places,
                [&](ir::ExprId place) { return ir::root_of(program, place).op != ir::Op::Member; });
  havoc(changes);
  const auto covers = [&](const Activation& activation) { return is_running(activation) && activation.is_general; };
  if (!function.is_extern && std::ranges::none_of(stack_, covers)) {
    const State after = trail.state;
    std::vector<Symbol> any_arguments;
    any_arguments.reserve(arguments.size());
    for (std::size_t i = 0; i < arguments.size(); ++i)
      any_arguments.push_back(arbitrary(function.locals[i].type));
    inline_call(function, any_arguments, true);
    trail.state = after;
  }
  return arbitrary(function.result);
}

void Executor::run(const ir::Block& block) {
  for (const ir::StmtId id : block)
    if (trail.state.reach != never)
      run(id);
}

void Executor::run(ir::StmtId id) {
  const ir::Stmt& stmt = program.stmts[id];
  spend();
  switch (stmt.kind) {
  case StmtKind::Declare: {
    Symbol start = evaluate(stmt.operands[0]);
    trail.state.locals[stmt.value] = std::move(start);
    break;
  }
  case StmtKind::Assign:
    assign(stmt);
    break;
  case StmtKind::If:
    branch(evaluate(stmt.operands[0])[0], [&] { run(stmt.body); }, [&] { run(stmt.otherwise); });
    break;
  case StmtKind::While:
  case StmtKind::ForBelow:
  case StmtKind::ForUpTo:
  case StmtKind::ForEach: {
    State outer_broken = std::exchange(stack_.back().broken, {});
    State outer_continued = std::exchange(stack_.back().continued, {});
    stmt.kind == StmtKind::While ? run_while(id) : run_for(id);
    trail.state = merge(trail.state.reach, trail.state, std::exchange(stack_.back().broken, std::move(outer_broken)));
    stack_.back().continued = std::move(outer_continued);
    break;
  }
  case StmtKind::Break:
    leave(stack_.back().broken);
    break;
  case StmtKind::Continue:
    leave(stack_.back().continued);
    break;
  case StmtKind::Return:
  case StmtKind::Keep: {
    Symbol result = stmt.operands.empty() ? Symbol{terms.number(0)} : evaluate(stmt.operands[0]);
    auto locals = std::exchange(trail.state.locals, {});
    if (stmt.kind == StmtKind::Return)
      trail.state.locals = {std::move(result)};
    leave(stmt.kind == StmtKind::Return ? stack_.back().returned : kept_);
    trail.state.locals = std::move(locals);
    break;
  }
  case StmtKind::Evaluate:
  case StmtKind::Stop:
    evaluate_all(stmt.operands);
    break;
  case StmtKind::Illegal:
    evaluate_all(stmt.operands);
    trail.check(never);
    break;
  case StmtKind::Require:
    trail.check(evaluate(stmt.operands[0])[0]);
    break;
  case StmtKind::Assume: {
    const std::size_t failures = trail.failures.size();
    trail.assume(evaluate(stmt.operands[0])[0]);
    trail.failures.resize(failures);
    break;
  }
  case StmtKind::Print:
    evaluate_all(stmt.operands);
    trail.may_fail();
    break;
  case StmtKind::SetElapsed:
    evaluate_all(stmt.operands);
    occasion.elapsed = terms.fresh(any_time);
    break;
  case StmtKind::Emit:
    run_indexed(id, model.outputs[stmt.value]);
    break;
  case StmtKind::Record:
    run_indexed(id, model.atomic()->tallies[stmt.value]);
    break;
  case StmtKind::Act:
  case StmtKind::SizePort:
  case StmtKind::SetBound:
  case StmtKind::Component:
  case StmtKind::Couple:
  case StmtKind::CoupleEach:
  case StmtKind::New:
  case StmtKind::Select:
  case StmtKind::Invariant:
  case StmtKind::Watch:
    throw GiveUp();
  }
}

void Executor::check_array(Site site, Term index, std::uint32_t size_member) {
  trail.check(terms.both(terms.at_most(terms.number(0), index), terms.less(index, int_member(size_member))), site);
}

template <class Array>
void Executor::run_indexed(ir::StmtId id, const Array& array) {
  const ir::Stmt& stmt = program.stmts[id];
  if (!array.is_array) {
    evaluate_all(stmt.operands);
    return;
  }
  // Neither check may lean on the other, so that the simulator is free to make them in either order.
  const Term index = evaluate(stmt.operands[0])[0];
  const Term before = trail.state.reach;
  check_array(id, index, array.size_member);
  const Term in_bounds = std::exchange(trail.state.reach, before);
  evaluate_all(stmt.operands, 1);
  trail.assume(in_bounds);
}

void Executor::run_round(const ir::Stmt& loop) {
  run(loop.body);
  trail.state = merge(trail.state.reach, trail.state, std::exchange(stack_.back().continued, {}));
}

void Executor::run_while(ir::StmtId id) {
  const ir::Stmt& stmt = program.stmts[id];
  const ir::Footprint footprint = ir::footprint(program, ir::Block{id});
  // A process goes on in one round, and is mostly suspended in the next.
  const bool may_suspend = model.atomic()->processes && footprint.own_statements.contains(StmtKind::Return);
  const std::int64_t exact_rounds = may_suspend && copies_ * 3 <= most_copies ? 2 : 0;
  const std::int64_t outer = std::exchange(copies_, copies_ * (exact_rounds + 1));
  const std::function<void(std::int64_t)> from_round = [&](std::int64_t number) {
    if (number == exact_rounds) {
      trail.may_fail();
      havoc(footprint);
    }
    const auto round = [&] {
      run_round(stmt);
      if (number == exact_rounds)
        trail.assume(never);
      else if (trail.state.reach != never)
        from_round(number + 1);
    };
    branch(evaluate(stmt.operands[0])[0], round, [] {});
  };
  from_round(0);
  copies_ = outer;
}

void Executor::run_for(ir::StmtId id) {
  const ir::Stmt& stmt = program.stmts[id];
  const std::vector<Symbol> operands = evaluate_all(stmt.operands);
  const bool counts = stmt.kind != StmtKind::ForEach;
  const Term low = counts ? operands[0][0] : terms.number(0);
  const Term end = terms.add(operands.back()[0], terms.number(stmt.kind == StmtKind::ForUpTo ? 1 : 0));
  const auto round = [&](Term at) {
    const ir::Type& walked = program.types[program.exprs[stmt.operands[0]].type];
    Symbol first{at};
    if (!counts)
      first = walked.kind == ir::TypeKind::List ? held("element", walked.element, operands[0], at)
                                                : held("key", walked.key, operands[0], at);
    trail.state.locals[stmt.value] = first;
    if (stmt.second)
      trail.state.locals[*stmt.second] = held("element", walked.element, operands[0], at);
    run_round(stmt);
  };

  const auto rounds = terms.constant(terms.subtract(end, low));
  if (rounds && *rounds * copies_ <= most_copies) {
    const std::int64_t outer = copies_;
    copies_ *= static_cast<std::int64_t>(std::max<Wide>(*rounds, 1));
    for (Wide i = 0; i < *rounds && trail.state.reach != never; ++i)
      round(terms.add(low, terms.number(i)));
    copies_ = outer;
    return;
  }
  const auto any_round = [&] {
    const Term at = terms.fresh(any_int);
    trail.assume(terms.both(terms.at_most(low, at), terms.less(at, end)));
    round(at);
    trail.assume(never);
  };
  const auto some_rounds = [&] {
    havoc(ir::footprint(program, stmt.body));
    branch(terms.fresh(std::nullopt), any_round, [] {});
  };
  branch(terms.less(low, end), some_rounds, [] {});
}

} // namespace devsc::prove
