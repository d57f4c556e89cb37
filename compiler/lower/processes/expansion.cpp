#include "lower/processes/expansion.h"

#include "ir/walk.h"

#include <algorithm>
#include <ranges>
#include <stdexcept>
#include <utility>

namespace devsc::lower {
namespace {

/// Whether a process can go on from within it. An arm counts even if nothing in its `try` waits.
bool has_point(const ir::Program& program, const ir::Block& block) {
  bool found = false;
  ir::walk(program, block, {.on_stmt = [&](StmtId, const ir::Stmt& stmt) {
             found |= act_of(stmt) == ir::Act::Suspend || act_of(stmt) == ir::Act::Try;
           }});
  return found;
}

} // namespace

Expansion::Expansion(Host& host, Machine& machine, Usage& usage)
    : host_(host), program_(host.program), machine_(machine), usage_(usage),
      function_(program_.functions[machine.function]) {}

void Expansion::expand_process() {
  const ir::Function& process = program_.functions[machine_.process];
  machine_.first_point = add_point(process.span);
  first_local_ = add_locals(process);
  for (std::uint32_t index = 0; index < process.parameter_count; ++index)
    machine_.parameters.push_back(first_local_ + index);
  function_.body = expand(process.body);
  expand_return({.span = process.span}, function_.body);
  machine_.last_point = host_.processes.points.size();
}

std::uint32_t Expansion::add_locals(const ir::Function& source) {
  const auto first = static_cast<std::uint32_t>(function_.locals.size());
  function_.locals.insert(function_.locals.end(), source.locals.begin(), source.locals.end());
  return first;
}

ir::Block Expansion::expand(const ir::Block& block) {
  ir::Block expanded;
  for (const StmtId id : block)
    expand(program_.stmts[id], expanded);
  return expanded;
}

ir::Block Expansion::expand_within(Scope scope, const ir::Block& block, Scope* after) {
  scopes_.push_back(scope);
  ir::Block expanded = expand(block);
  if (after)
    *after = scopes_.back();
  scopes_.pop_back();
  return expanded;
}

void Expansion::expand(const ir::Stmt& stmt, ir::Block& into) {
  if (stmt.kind == StmtKind::Act)
    return expand_act(stmt, into);
  if (ir::is_loop(stmt.kind))
    return expand_loop(stmt, into);
  if (stmt.kind == StmtKind::Return)
    return expand_return(stmt, into);
  if (stmt.kind == StmtKind::Break || stmt.kind == StmtKind::Continue)
    leave_scopes(Scope::Kind::Loop, at(stmt.span), into);
  ir::Stmt copy = Copier{program_, first_local_}.head(stmt);
  copy.body = expand(stmt.body);
  copy.otherwise = expand(stmt.otherwise);
  into.push_back(program_.stmts.add(std::move(copy)));
}

void Expansion::expand_act(const ir::Stmt& stmt, ir::Block& into) {
  switch (stmt.act) {
  case ir::Act::Start:
  case ir::Act::Spawn:
  case ir::Act::SetCapacity:
    return into.push_back(program_.stmts.add(Copier{program_, first_local_}.head(stmt)));
  case ir::Act::Call:
    return expand_call(stmt, into);
  case ir::Act::Wait:
  case ir::Act::WaitUntil:
    return expand_wait(stmt, into);
  case ir::Act::Receive:
    return expand_receive(stmt, into);
  case ir::Act::Seize:
    return expand_seize(stmt, into);
  case ir::Act::Need:
    return expand_need(stmt, into);
  case ir::Act::AnyNeed:
    return expand_any_need(stmt, into);
  case ir::Act::Release:
    return expand_release(stmt, into);
  case ir::Act::Try:
    return expand_try(stmt, into);
  case ir::Act::Together:
    return expand_together(stmt, into);
  case ir::Act::After:
  case ir::Act::When:
  case ir::Act::Preempted:
  case ir::Act::Suspend:
    break;
  }
  throw std::logic_error("a statement is out of place in " + function_.name);
}

/// A `for` cannot be entered in the middle, so one with a point in it becomes a `while`.
void Expansion::expand_loop(const ir::Stmt& loop, ir::Block& into) {
  ir::Stmt copy = Copier{program_, first_local_}.head(loop);
  Scope scope;
  copy.body = expand_within({.kind = Scope::Kind::Loop}, loop.body, &scope);
  if (copy.kind != StmtKind::While && has_point(program_, copy.body)) {
    if (copy.kind == StmtKind::ForEach)
      walk_by_index(copy, into);
    count_by_hand(copy, into);
  }
  into.push_back(program_.stmts.add(std::move(copy)));
  if (!scope.is_left_by_return)
    return;
  const Builder builder = at(loop.span);
  const auto call = std::ranges::find(std::views::reverse(scopes_), Scope::Kind::Call, &Scope::kind);
  into.push_back(builder.only_if(builder.known(*call->has_returned), {builder.statement(StmtKind::Break, {})}));
}

/// Makes a ForEach a ForBelow over a copy of the list, or over lists of the keys and the values.
void Expansion::walk_by_index(ir::Stmt& loop, ir::Block& into) const {
  const Builder builder = at(loop.span);
  std::vector<std::pair<std::uint32_t, Builder::Local>> sources;
  if (program_.types.kind(builder.type_of(loop.operands[0])) == ir::TypeKind::List) {
    sources.emplace_back(loop.value, as("items", builder.declare(into, loop.operands[0])));
  } else {
    ir::Stmt listing{.kind = StmtKind::ForEach, .span = loop.span, .operands = loop.operands};
    for (const std::optional<std::uint32_t> name : {std::optional(loop.value), loop.second}) {
      if (!name)
        continue;
      const Builder::Local part = builder.local(builder.known(*name).type);
      sources.emplace_back(*name, as(sources.empty() ? "keys" : "values",
                                     builder.declare(into, builder.make(Op::MakeList, host_.list_of(part.type)))));
      listing.body.push_back(builder.push({sources.back().second, part}));
      (sources.size() == 1 ? listing.value : listing.second.emplace()) = part.index;
    }
    into.push_back(program_.stmts.add(std::move(listing)));
  }
  const Builder::Local index = as("index", builder.local(ir::int_type));
  ir::Block round;
  for (const auto& [name, list] : sources) {
    round.push_back(builder.statement(StmtKind::Assume,
                                      {builder.test(Op::And, builder.test(Op::LessEqual, builder.integer(0), index),
                                                    builder.test(Op::Less, index, builder.length(list)))}));
    round.push_back(builder.statement(StmtKind::Declare, {builder.element(list, index)}, name));
  }
  append(round, loop.body);
  loop = {.kind = StmtKind::ForBelow,
          .span = loop.span,
          .operands = {builder.integer(0), builder.length(sources.front().second)},
          .value = index.index,
          .body = std::move(round)};
}

void Expansion::count_by_hand(ir::Stmt& loop, ir::Block& into) const {
  const Builder builder = at(loop.span);
  const Copier again{program_};
  const bool is_inclusive = loop.kind == StmtKind::ForUpTo;
  const ExprId low = loop.operands[0];
  const bool has_steady_low = is_steady(host_.atomic, program_.exprs[low]);
  const Builder::Local next = as("next", builder.declare(into, ir::int_type, has_steady_low ? again(low) : low));
  const ExprId high = is_steady(host_.atomic, program_.exprs[loop.operands[1]])
                          ? loop.operands[1]
                          : static_cast<ExprId>(as("end", builder.declare(into, loop.operands[1])));
  const auto is_within = [&] { return builder.test(is_inclusive ? Op::LessEqual : Op::Less, next, again(high)); };
  const StmtId step = builder.assign(next, builder.make(Op::Add, ir::int_type, {next, builder.integer(1)}));

  // Proofs forget what a frame held, so they are told.
  ir::Block round{builder.statement(StmtKind::Assume, {is_within()})};
  if (has_steady_low)
    round.push_back(builder.statement(StmtKind::Assume, {builder.test(Op::LessEqual, low, next)}));
  round.push_back(builder.statement(StmtKind::Declare, {next}, loop.value));
  ExprId goes_on = is_within();
  if (is_inclusive) { // whose end may be the greatest int
    const Builder::Local has_more = as("has more", builder.declare(into, goes_on));
    round.push_back(builder.assign(has_more, builder.test(Op::Less, next, again(high))));
    round.push_back(builder.only_if(has_more, {step}));
    goes_on = has_more;
  } else {
    round.push_back(step);
  }
  append(round, loop.body);
  loop = {.kind = StmtKind::While, .span = loop.span, .operands = {goes_on}, .body = std::move(round)};
}

StmtId Expansion::note_call(const Builder& builder) const {
  return builder.assign(host_.member(builder, "calling"), builder.integer(call_ ? *call_ : nil));
}

void Expansion::expand_call(const ir::Stmt& stmt, ir::Block& into) {
  const Builder builder = at(stmt.span);
  const ir::Function& callee = program_.functions[ir::FunctionId{stmt.value}];
  const ir::Stmt call = Copier{program_, first_local_}.head(stmt);
  const std::uint32_t callers_locals = std::exchange(first_local_, add_locals(callee));
  for (std::uint32_t index = 0; index < call.operands.size(); ++index)
    into.push_back(builder.statement(StmtKind::Declare, {call.operands[index]}, first_local_ + index));
  const std::uint32_t result = call.second ? *call.second : as("result", builder.local(callee.result)).index;
  if (callee.result != ir::signal_type)
    into.push_back(builder.statement(StmtKind::Declare, {builder.make(Op::Blank, builder.known(result).type)}, result));

  host_.processes.calls.push_back({callee.name.substr(host_.model.full_name.size() + 1), stmt.span, call_});
  const std::optional<std::uint32_t> outer = std::exchange(call_, host_.processes.calls.size() - 1);
  into.push_back(note_call(builder));
  Scope scope;
  ir::Block body = expand_within({.kind = Scope::Kind::Call, .local = result}, callee.body, &scope);
  if (scope.has_returned)
    into.push_back(builder.statement(StmtKind::Declare, {builder.boolean(false)}, *scope.has_returned));
  if (scope.is_left_by_return) { // a loop that runs once gives `return` somewhere to jump to
    body.push_back(builder.statement(StmtKind::Break, {}));
    body = {builder.statement(StmtKind::While, {builder.boolean(true)}, 0, std::move(body))};
  }
  append(into, body);
  call_ = outer;
  first_local_ = callers_locals;
  into.push_back(note_call(builder));
}

void Expansion::expand_return(const ir::Stmt& stmt, ir::Block& into) {
  const Builder builder = at(stmt.span);
  const std::vector<ExprId> result = Copier{program_, first_local_}(stmt.operands);
  if (!call_) {
    if (!result.empty())
      into.push_back(builder.evaluate(result[0]));
    append(into, {host_.run(builder, "finish"), builder.leave()});
    return;
  }
  const auto call = std::ranges::find(std::views::reverse(scopes_), Scope::Kind::Call, &Scope::kind);
  if (!result.empty())
    into.push_back(builder.assign(builder.known(call->local), result[0]));
  leave_scopes(Scope::Kind::Call, builder, into);
  call->is_left_by_return = true;
  bool leaves_loops = false;
  for (Scope& inner : std::ranges::subrange(scopes_.rbegin(), call))
    leaves_loops |= inner.is_left_by_return = inner.kind == Scope::Kind::Loop;
  if (leaves_loops && !call->has_returned)
    call->has_returned = as("has returned", builder.local(ir::bool_type)).index;
  if (leaves_loops)
    into.push_back(builder.assign(builder.known(*call->has_returned), builder.boolean(true)));
  into.push_back(builder.statement(StmtKind::Break, {}));
}

/// Ends each `try` and `seize` block within the innermost scope of that kind.
void Expansion::leave_scopes(Scope::Kind until, const Builder& builder, ir::Block& into) {
  for (const Scope& scope : std::views::reverse(scopes_)) {
    if (scope.kind == until)
      return;
    if (scope.kind == Scope::Kind::Attempt)
      into.push_back(host_.run(builder, "end_attempt"));
    if (scope.kind == Scope::Kind::Seizure)
      into.push_back(host_.run(builder, "end_block", {builder.known(scope.local)}));
  }
}

Machine expand(Host& host, ir::FunctionId process, Usage& usage) {
  const ir::Function& source = host.program.functions[process];
  const std::string name = source.name.substr(host.model.full_name.size() + 1);
  Machine machine{.process = process, .function = host.add_function(name, {ir::int_type}, ir::signal_type)};
  host.program.functions[machine.function].span = source.span;
  host.processes.kinds.push_back({.name = name, .parameter_count = source.parameter_count});
  Expansion(host, machine, usage).expand_process();
  add_reminders(host, machine);
  return machine;
}

} // namespace devsc::lower
