#include "lower/processes/expansion.h"

#include <algorithm>
#include <utility>

namespace devsc::lower {
namespace {

bool holds_reals(const ir::Types& types, TypeId key) {
  return key == ir::real_type ||
         std::ranges::any_of(types[key].fields, [&](const ir::Field& field) { return holds_reals(types, field.type); });
}

/// Holds the value in a local, and requires that it is at least `least`.
ExprId at_least(const Builder& builder, ExprId value, std::int64_t least, std::string rule, ir::Block& into) {
  const Builder::Local held = builder.declare(into, value);
  const TypeId type = held.type == ir::time_type ? held.type : ir::int_type;
  into.push_back(
      builder.illegal_unless(builder.test(Op::GreaterEqual, held, builder.integer(least, type)), std::move(rule)));
  return held;
}

} // namespace

std::uint32_t Expansion::add_point(source::Span span) {
  const auto kind = static_cast<std::uint32_t>(host_.processes.kinds.size() - 1);
  host_.processes.points.push_back({kind, span, call_});
  return host_.processes.points.size();
}

void Expansion::suspend(const Builder& builder, std::uint32_t point, ir::Block before, ExprId goes_on,
                        ir::Block& into) const {
  into.push_back(builder.statement(StmtKind::Act, {goes_on}, point, std::move(before)));
  program_.stmts[into.back()].act = ir::Act::Suspend;
}

/// `enlist` is given whether the condition has just been found false.
void Expansion::await(const Builder& builder, std::uint32_t point, ExprId condition,
                      const std::function<StmtId(ExprId)>& enlist, ir::Block& into) {
  const Copier again{program_};
  machine_.conditions.push_back({point, condition});
  ir::Block before;
  const Builder::Local hurries = builder.declare(before, host_.call(builder, "may_hurry"));
  const Builder::Local goes_on = builder.declare(before, builder.test(Op::And, hurries, again(condition)));
  before.push_back(
      builder.only_if(goes_on, {host_.run(builder, "count_turn", {builder.integer(point)})}, {enlist(hurries)}));
  suspend(builder, point, std::move(before), goes_on, into);
  into.push_back(builder.statement(StmtKind::Assume, {again(condition)}));
}

void Expansion::expand_wait(const ir::Stmt& stmt, ir::Block& into) {
  const Builder builder = at(stmt.span);
  const ExprId operand = Copier{program_, first_local_}(stmt.operands[0]);
  const std::uint32_t point = add_point(stmt.span);
  if (stmt.act == ir::Act::WaitUntil)
    return await(
        builder, point, operand,
        [&](ExprId is_false) { return host_.run(builder, "watch", {builder.integer(point), is_false}); }, into);
  ir::Block before;
  const ExprId duration = at_least(builder, operand, 0, "a process cannot wait for a negative time", before);
  before.push_back(host_.run(builder, "sleep", {duration, builder.integer(point)}));
  suspend(builder, point, std::move(before), builder.boolean(false), into);
}

void Expansion::expand_receive(const ir::Stmt& stmt, ir::Block& into) {
  const Builder builder = at(stmt.span);
  const Copier again{program_};
  const ir::Stmt receive = Copier{program_, first_local_}.head(stmt);
  std::vector<ir::Expr*> steps{&program_.exprs[receive.operands[0]]};
  while (steps.back()->op != Op::Member)
    steps.push_back(&program_.exprs[steps.back()->operands[0]]);
  ReceiveAccess access{.member = static_cast<std::uint32_t>(steps.back()->value)};
  std::string written = host_.atomic.members[access.member].name;
  std::vector<ExprId> keys;
  for (steps.pop_back(); !steps.empty(); steps.pop_back()) {
    ir::Expr& step = *steps.back();
    access.steps.push_back(step.op == Op::Field ? step.value : ReceiveAccess::any_index);
    written +=
        step.op == Op::Field ? "." + program_.types[builder.type_of(step.operands[0])].fields[step.value].name : "[]";
    if (step.op != Op::Field)
      keys.push_back(step.operands[1] =
                         as("index " + std::to_string(keys.size()), builder.declare(into, step.operands[1])));
  }
  const ir::TypeKind first_key = keys.empty() ? ir::TypeKind::Error : program_.types.kind(builder.type_of(keys[0]));
  access.is_addressed = first_key == ir::TypeKind::Int || first_key == ir::TypeKind::Enum;
  const std::size_t number = std::ranges::find(usage_.accesses, access) - usage_.accesses.begin();
  if (number == usage_.accesses.size()) {
    usage_.accesses.push_back(access);
    host_.processes.receiving_places.push_back(std::move(written));
  }

  ExprId channel = builder.integer(static_cast<std::int64_t>(number));
  if (access.is_addressed) {
    const ExprId index =
        first_key == ir::TypeKind::Int ? again(keys[0]) : builder.make(Op::Ordinal, ir::int_type, {again(keys[0])});
    channel = host_.call(builder, "channel_at", {channel, index});
  } else {
    usage_.fixed_channels.emplace_back(channel, number);
  }
  const ExprId is_uniform = builder.boolean(keys.size() == (access.is_addressed ? 1 : 0));
  const std::uint32_t point = add_point(stmt.span);
  machine_.receive_points.insert(point);
  const ExprId has_item = builder.test(Op::Greater, builder.length(again(receive.operands[0])), builder.integer(0));
  await(
      builder, point, has_item,
      [&](ExprId is_false) {
        return host_.run(builder, "listen", {channel, is_uniform, builder.integer(point), is_false});
      },
      into);
  const ExprId item = builder.make(Op::PopFront, builder.known(*receive.second).type, receive.operands);
  into.push_back(builder.statement(StmtKind::Declare, {item}, *receive.second));
}

void Expansion::expand_seize(const ir::Stmt& stmt, ir::Block& into) {
  const Builder builder = at(stmt.span);
  const bool is_for_block = stmt.value != 0;
  const ir::Stmt& first = program_.stmts[stmt.otherwise.front()];
  const bool has_one_need = stmt.otherwise.size() == 1 && first.act == ir::Act::Need;
  usage_.joint_requests |= !has_one_need;
  ir::Block before = has_one_need ? ir::Block() : expand(stmt.otherwise);
  std::vector<ExprId> arguments = has_one_need ? hold_need(first, before) : std::vector<ExprId>();
  const Builder::Local key = builder.declare(before, Copier{program_, first_local_}(stmt.operands[0]));
  if (holds_reals(program_.types, key.type))
    before.push_back(builder.illegal_unless(builder.test(Op::Equal, key, key), "NaN cannot be the key of a request"));
  const std::uint32_t point = add_point(stmt.span);
  arguments.insert(arguments.end(), {key, builder.boolean(is_for_block), builder.integer(point)});
  suspend(builder, point, std::move(before), host_.call(builder, has_one_need ? "request_one" : "request", arguments),
          into);
  if (!is_for_block)
    return;
  const Builder::Local grant = as("grant", builder.declare(into, host_.call(builder, "grant_ticket")));
  append(into, expand_within({.kind = Scope::Kind::Seizure, .local = grant.index}, stmt.body));
  into.push_back(host_.run(builder, "end_block", {grant}));
}

/// Gives its resource and its amount.
std::vector<ExprId> Expansion::hold_need(const ir::Stmt& need, ir::Block& into) const {
  const Builder builder = at(need.span);
  const std::vector<ExprId> operands = Copier{program_, first_local_}(need.operands);
  return {builder.declare(into, operands[0]),
          at_least(builder, operands[1], 1, "a request must be for at least 1 unit", into)};
}

void Expansion::expand_need(const ir::Stmt& stmt, ir::Block& into) {
  const Builder builder = at(stmt.span);
  std::vector<ExprId> arguments = hold_need(stmt, into);
  arguments.push_back(builder.boolean(stmt.value != 0));
  into.push_back(
      builder.illegal_unless(host_.call(builder, "add_need", arguments), "this request names a resource twice"));
  if (stmt.value != 0)
    into.push_back(builder.assign(builder.known(*has_alternative_), builder.boolean(true)));
}

void Expansion::expand_any_need(const ir::Stmt& stmt, ir::Block& into) {
  const Builder builder = at(stmt.span);
  const Builder::Local has_alternative = builder.declare(into, builder.boolean(false));
  has_alternative_ = has_alternative.index;
  append(into, expand(stmt.body));
  into.push_back(builder.illegal_unless(has_alternative, "`any` has nothing to choose from"));
}

void Expansion::expand_release(const ir::Stmt& stmt, ir::Block& into) {
  const Builder builder = at(stmt.span);
  const std::vector<ExprId> operands = Copier{program_, first_local_}(stmt.operands);
  const Builder::Local resource = builder.declare(into, operands[0]);
  const bool is_all = operands.size() == 1;
  const ExprId amount =
      is_all ? builder.integer(nil) : at_least(builder, operands[1], 1, "a release must be of at least 1 unit", into);
  into.push_back(
      builder.illegal_unless(host_.call(builder, "give_up", {resource, amount}),
                             is_all ? "this process holds none of this resource, outside `seize` blocks"
                                    : "this process holds too few units of this resource, outside `seize` blocks"));
}

/// The points of its arms come after those of its block: that of `after`, that of `preempted`, and one for each `when`.
/// Each arm is left with its point as its `value`.
void Expansion::expand_try(const ir::Stmt& stmt, ir::Block& into) {
  const Builder builder = at(stmt.span);
  const Copier copy{program_, first_local_};
  ir::Stmt attempt{.kind = StmtKind::Act, .act = ir::Act::Try, .span = stmt.span};
  attempt.body = expand_within({.kind = Scope::Kind::Attempt}, stmt.body);
  attempt.body.push_back(host_.run(builder, "end_attempt"));
  const std::uint32_t after_point = add_point(stmt.span);
  const std::uint32_t preempted_point = add_point(stmt.span);
  std::vector<std::uint32_t> points;
  std::int64_t whens = 0;
  bool is_preemptible = false;
  ExprId patience = builder.integer(INT64_MAX, ir::time_type);
  for (const StmtId id : stmt.otherwise) {
    const ir::Stmt& arm = program_.stmts[id];
    points.push_back(arm.act == ir::Act::When    ? add_point(arm.span)
                     : arm.act == ir::Act::After ? after_point
                                                 : preempted_point);
    host_.processes.points[points.back() - 1].span = arm.span;
    if (arm.act == ir::Act::When)
      machine_.conditions.push_back({points.back(), copy(arm.operands[0])});
    if (arm.act == ir::Act::After)
      patience = at_least(at(arm.span), copy(arm.operands[0]), 0, "the time of `after` cannot be negative", into);
    whens += arm.act == ir::Act::When ? 1 : 0;
    is_preemptible |= arm.act == ir::Act::Preempted;
  }
  into.push_back(
      host_.run(builder, "begin_attempt",
                {builder.integer(after_point), patience, builder.boolean(is_preemptible), builder.integer(whens)}));
  for (const StmtId id : stmt.otherwise) {
    const ir::Stmt& arm = program_.stmts[id];
    ir::Block body{
        builder.statement(StmtKind::Declare, {host_.member(builder, "last_elapsed")}, first_local_ + arm.value),
        builder.statement(StmtKind::Declare, {host_.member(builder, "last_remaining")}, first_local_ + *arm.second)};
    for (const std::uint32_t time : {arm.value, *arm.second})
      body.push_back(builder.statement(
          StmtKind::Assume,
          {builder.test(Op::GreaterEqual, builder.known(first_local_ + time), builder.integer(0, ir::time_type))}));
    if (arm.act == ir::Act::When)
      body.push_back(builder.statement(StmtKind::Assume, {copy(arm.operands[0])}));
    append(body, expand(arm.body));
    attempt.otherwise.push_back(program_.stmts.add({.kind = StmtKind::Act,
                                                    .act = arm.act,
                                                    .span = arm.span,
                                                    .value = points[attempt.otherwise.size()],
                                                    .body = std::move(body)}));
  }
  into.push_back(program_.stmts.add(std::move(attempt)));
  usage_.attempts = true;
  usage_.whens |= whens > 0;
  usage_.preemption |= is_preemptible;
}

void Expansion::expand_together(const ir::Stmt& stmt, ir::Block& into) {
  const Builder builder = at(stmt.span);
  ir::Block before{host_.run(builder, "gather")};
  append(before, expand(stmt.body));
  const std::uint32_t point = add_point(stmt.span);
  before.push_back(host_.run(builder, "join", {builder.integer(point)}));
  suspend(builder, point, std::move(before), builder.boolean(false), into);
  usage_.families = true;
}

} // namespace devsc::lower
