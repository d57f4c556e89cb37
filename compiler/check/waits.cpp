#include "check/waits.h"

#include "check/access.h"
#include "check/convert.h"
#include "check/expressions.h"
#include "check/mailboxes.h"
#include "check/statements.h"
#include "check/wording.h"
#include "ir/footprint.h"
#include "ir/walk.h"

#include <utility>

namespace devsc::check {
namespace {

ExprId check_duration(Body& body, const syntax::Expr& written, const std::string& destination) {
  const ExprId duration = check_as(body, written, ir::time_type, destination);
  if (body[duration].op == Op::Integer && body[duration].value < 0)
    body.error(codes::out_of_range, written.span, destination + " cannot be negative")
        .with_fix("for no end, write `inf`", written.span, "inf");
  return duration;
}

ExprId check_awaited_condition(Body& body, const syntax::Expr& written) {
  const ExprId value = check_value(body, written, ir::bool_type);
  if (body.type_of(value) == ir::time_type) {
    body.error(codes::type_mismatch, written.span, "a condition must be a `bool`, but this is a `time`")
        .with_help(fmt::format("to wait until that time, write `wait {} - now;`", as_operand(body.text(written.span))));
    return body.invalid(written.span);
  }
  const ExprId condition = convert(body, value, ir::bool_type, "a condition");
  ir::walk(body.program, condition, {.on_expr = [&](ExprId, const ir::Expr& expr) {
             if (ir::changes_place(expr.op) && ir::root_of(body.program, expr.operands[0]).op == Op::Local)
               body.error(codes::forbidden_effect, expr.span, "a condition that is waited for cannot change anything")
                   .with_help("it may be evaluated any number of times: make the change after the wait");
           }});
  return body.restricted(condition, Site::Condition);
}

StmtId check_arm(Body& body, const syntax::TryArm& arm) {
  using enum syntax::TryArm::Kind;
  const StmtId id =
      arm.kind == After
          ? body.act(ir::Act::After, arm.keyword, {check_duration(body, *arm.value, "the time of `after`")})
      : arm.kind == When ? body.act(ir::Act::When, arm.keyword, {check_awaited_condition(body, *arm.value)})
                         : body.act(ir::Act::Preempted, arm.keyword);
  ir::Stmt& stmt = body.program.stmts[id];
  stmt.value = body.temporary(ir::time_type, arm.keyword);
  stmt.second = body.temporary(ir::time_type, arm.keyword);
  const ir::Stmt* outer = std::exchange(body.arm, &stmt);
  stmt.body = check_block(body, arm.body);
  body.arm = outer;
  return id;
}

} // namespace

StmtId check_wait(Body& body, const syntax::WaitStmt& wait, Span span) {
  return body.act(ir::Act::Wait, span, {check_duration(body, *wait.duration, "the time of a `wait`")});
}

StmtId check_wait(Body& body, const syntax::WaitUntilStmt& wait, Span span) {
  return body.act(ir::Act::WaitUntil, span, {check_awaited_condition(body, *wait.condition)});
}

TypeId check_receive(Body& body, const syntax::ReceiveExpr& receive, Span span, ir::Block& into) {
  const syntax::Expr& written = *receive.source;
  const ExprId place = check_value(body, written);
  const TypeKind kind = body.kind_of(place);
  const bool is_queue = kind == TypeKind::List || kind == TypeKind::Heap;
  if (is_queue && ir::root_of(body.program, place).op == Op::Member &&
      (is_mailbox(body, place) || require_changeable(body, place, written))) {
    into.push_back(body.act(ir::Act::Receive, span, {place}));
    return body.types[body.type_of(place)].element;
  }
  if (!is_queue && !body.failed(place))
    body.error(codes::type_mismatch, written.span,
               fmt::format("`receive` takes from a list or a heap, but this is of type `{}`",
                           body.types.name(body.type_of(place))))
        .with_help("to wait for anything else, write `wait until …;`");
  else if (is_queue && ir::root_of(body.program, place).op != Op::Member)
    body.error(codes::not_assignable, written.span, "`receive` takes from a mailbox, a field or a part of a field")
        .with_note("nothing else could get an item while the process waits");
  into.push_back(body.invalid_statement(span));
  return ir::error_type;
}

StmtId check_try(Body& body, const syntax::TryStmt& attempt, Span span) {
  const StmtId id = body.act(ir::Act::Try, span);
  ir::Stmt& stmt = body.program.stmts[id];
  stmt.body = check_block(body, attempt.body);
  std::map<syntax::TryArm::Kind, Span> firsts;
  for (const syntax::TryArm& arm : attempt.arms) {
    if (const auto [first, is_new] = firsts.emplace(arm.kind, arm.keyword);
        !is_new && arm.kind != syntax::TryArm::Kind::When)
      body.error(codes::bad_process, arm.keyword,
                 fmt::format("a `try` has at most one `{}` arm", body.text(arm.keyword)))
          .with_secondary(first->second, "the first is here")
          .with_help("put one `try` inside another");
    stmt.otherwise.push_back(check_arm(body, arm));
  }
  return id;
}

} // namespace devsc::check
