#include "check/derived.h"

#include "ir/walk.h"

namespace devsc::check {

bool reads_model(const Body& body, ExprId expr) {
  bool reads = false;
  ir::walk(body.program, expr, {.on_expr = [&](ExprId, const ir::Expr& part) {
             reads |= part.op == Op::Member || (part.op == Op::Local && part.value < body.function.parameter_count) ||
                      (part.op == Op::Call && body.program.functions[static_cast<FunctionId>(part.value)].model);
           }});
  return reads;
}

std::uint32_t derive_member(Body& body, ExprId value, std::string name) {
  AtomicInfo& atomic = *body.environment.atomic;
  std::vector<ir::Member>& members = atomic.parts().members;
  const auto index = static_cast<std::uint32_t>(members.size());
  const Span span = body[value].span;
  members.push_back({std::move(name), ir::int_type, span, ir::Member::Role::Derived});
  const ExprId place = body.make(Op::Member, ir::int_type, span, {}, index);
  atomic.derivations.push_back(body.statement(StmtKind::Assign, span, {place, body.restricted(value, body.site, 0)}));
  return index;
}

ExprId read_derived(const Body& body, std::uint32_t member, Span span) {
  for (const StmtId id : body.environment.atomic->derivations)
    if (const std::vector<ExprId>& sides = body.program.stmts[id].operands;
        body[sides[0]].value == member && body[sides[1]].op == Op::Integer)
      return body.repeat_leaf(sides[1], span);
  return body.make(Op::Member, ir::int_type, span, {}, member);
}

std::uint32_t bound_member(Body& body, ExprId bound, bool excluded) {
  const ir::Expr& expr = body[bound];
  if (!body.environment.atomic) {
    ir::Block& bounds = body.function.body;
    const auto number = static_cast<std::uint32_t>(bounds.size());
    bounds.push_back(body.statement(StmtKind::SetBound, expr.span, {body.restricted(bound, body.site)}, number));
    return number;
  }
  AtomicInfo& atomic = *body.environment.atomic;
  if (expr.op == Op::Member && atomic.parts().members[expr.value].role == ir::Member::Role::Parameter)
    return static_cast<std::uint32_t>(expr.value);
  const std::string text = fmt::format("({}{})", body.text(expr.span), excluded ? " - 1" : "");
  const auto [entry, added] = atomic.derived.try_emplace(text);
  if (added)
    entry->second = derive_member(body, bound, text);
  return entry->second;
}

} // namespace devsc::check
