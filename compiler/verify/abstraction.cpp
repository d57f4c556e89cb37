#include "verify/abstraction.h"

#include "ir/services.h"
#include "ir/walk.h"
#include "verify/instrument.h"
#include "verify/tidying.h"

#include <algorithm>

namespace devsc::verify {
namespace {

using Direction = Flows::Direction;

bool reads_clock(const ir::Expr& expr) {
  return expr.op == ir::Op::Now ||
         (expr.op == ir::Op::Service && static_cast<ir::Service>(expr.value) == ir::Service::DueAfter);
}

} // namespace

Abstraction::Abstraction(const ir::Program& original, std::span<const std::uint32_t> heard,
                         const IsInLibrary& is_in_library)
    : program_(with_tidy_schedulers(original)), models_(ir::reachable_models(program_, *program_.top)),
      flows_(program_) {
  find_needed(heard, is_in_library);
  find_symbolic();
  find_vague();
  const std::vector<Node> counters = find_tickets(is_in_library);
  const auto casting = [&](Node node, ir::TypeKind kind) {
    if (flows_.has(node, Mark::Vague))
      return Role::Blank;
    if (kind == ir::TypeKind::Time && flows_.has(node, Mark::Symbolic))
      return Role::Time;
    if (kind == ir::TypeKind::Int && flows_.has(node, Mark::Ticket))
      return std::ranges::count(counters, node) > 0 ? Role::Counter : Role::Ticket;
    return Role::Kept;
  };
  for (const ir::ModelId id : models_) {
    const ir::Atomic* atomic = program_.models[id].atomic();
    layouts_.push_back(atomic ? Layout(program_, flows_, id, casting) : Layout());
    has_symbolic_lifespan_.push_back(atomic && atomic->time_advance &&
                                     flows_.any(flows_.result(*atomic->time_advance), Mark::Symbolic));
  }
  asks_ = instrument(program_, flows_);
  is_exact_ =
      asks_.empty() && std::ranges::all_of(layouts_, &Layout::is_plain) && !flows_.any({0, flows_.size()}, Mark::Vague);
}

bool Abstraction::has_fixed_resources(std::uint32_t model) const {
  const ir::Atomic* atomic = program_.models[models_[model]].atomic();
  return atomic && atomic->processes && !atomic->processes->resources.empty() &&
         !flows_.covers(scheduler_function(program_, models_[model], "set_capacity"));
}

void Abstraction::for_each_field(
    const std::function<void(ir::ModelId, std::uint32_t, const ir::Member&)>& visit) const {
  for (const ir::ModelId id : models_)
    if (const ir::Atomic* atomic = program_.models[id].atomic())
      for (std::uint32_t index = 0; index < atomic->members.size(); ++index)
        if (atomic->members[index].role == ir::Member::Role::Field)
          visit(id, index, atomic->members[index]);
}

/// A field is there to be seen, and so counts as needed, unless it holds a stamp, or a count or a draw for a statistic.
void Abstraction::find_needed(std::span<const std::uint32_t> heard, const IsInLibrary& is_in_library) {
  for_each_field([&](ir::ModelId model, std::uint32_t index, const ir::Member& member) {
    if ((member.name == "made" || member.name == "lots") && is_in_library(member.span))
      flows_.set(flows_.member(model, index), Mark::Stamped);
  });
  for (const Flows::Visited& visited : flows_.visited())
    if (reads_clock(program_.exprs[visited.expr]))
      flows_.set(flows_.of(visited.expr), Mark::Stamped);
  flows_.spread(Mark::Stamped, Direction::Forwards);
  flows_.spread(Mark::Restless, Direction::Forwards);
  flows_.spread(Mark::Measured, Direction::Backwards);
  for_each_field([&](ir::ModelId model, std::uint32_t index, const ir::Member& member) {
    for (const Node node : flows_.member(model, index).all())
      if (!member.is_hidden && !flows_.has(node, Mark::Stamped) &&
          !(flows_.has(node, Mark::Measured) && flows_.has(node, Mark::Restless)))
        flows_.set(node, Mark::Needed);
  });
  for (const std::uint32_t port : heard)
    flows_.set(flows_.output(*program_.top, port), Mark::Needed);
  flows_.spread(Mark::Needed, Direction::Backwards);
}

/// Maps that are copied to each other must agree on the form of their keys.
void Abstraction::find_symbolic() {
  for (const Flows::Visited& visited : flows_.visited()) {
    const ir::Expr& expr = program_.exprs[visited.expr];
    const Nodes nodes = flows_.of(visited.expr);
    if (!reads_clock(expr) && expr.op != ir::Op::Draw)
      continue;
    if (!flows_.any(nodes, Mark::Needed))
      flows_.set(nodes, Mark::Vague);
    else if (expr.type == ir::time_type)
      flows_.set(nodes, Mark::Symbolic);
  }
  const auto carries = [](const Flows::Edge& edge) {
    return edge.kind == Flows::Kind::Copy || edge.kind == Flows::Kind::Shift;
  };
  const auto joins_keys = [&](const Flows::Edge& edge) {
    return edge.kind == Flows::Kind::Copy && flows_.has(edge.from, Mark::Key) && flows_.has(edge.to, Mark::Key);
  };
  const auto count = [&] {
    return std::ranges::count_if(Nodes{0, flows_.size()}.all(),
                                 [&](Node node) { return flows_.has(node, Mark::Symbolic); });
  };
  for (auto before = decltype(count()){0}; std::exchange(before, count()) != before;) {
    flows_.spread(Mark::Symbolic, Direction::Forwards, carries);
    flows_.spread(Mark::Symbolic, Direction::Both, joins_keys);
  }
  flows_.spread(Mark::Given, Direction::Both, joins_keys);
}

void Abstraction::find_vague() {
  for (Node node = 0; node < flows_.size(); ++node)
    if (flows_.has(node, Mark::Symbolic) && !flows_.has(node, Mark::Needed))
      flows_.set(node, Mark::Vague);
  for (const Flows::Visited& visited : flows_.visited()) {
    const ir::Expr& expr = program_.exprs[visited.expr];
    const bool looks_into_operands = ir::group_of(expr.op) == ir::Group::Arithmetic ||
                                     ir::group_of(expr.op) == ir::Group::Comparison || expr.op == ir::Op::Text;
    const auto is_symbolic = [&](ir::ExprId operand) { return flows_.any(flows_.of(operand), Mark::Symbolic); };
    if (looks_into_operands && !flows_.any(flows_.of(visited.expr), Mark::Needed) &&
        std::ranges::any_of(expr.operands, is_symbolic))
      flows_.set(flows_.of(visited.expr), Mark::Vague);
  }
  for_each_field([&](ir::ModelId model, std::uint32_t index, const ir::Member& /*member*/) {
    for (const Node node : flows_.member(model, index).all())
      if (flows_.has(node, Mark::Unbounded) && !flows_.has(node, Mark::Needed))
        flows_.set(node, Mark::Vague);
  });
  flows_.spread(Mark::Vague, Direction::Forwards);
}

/// Gives the counters, which are made to start at the first ticket.
std::vector<Node> Abstraction::find_tickets(const IsInLibrary& is_in_library) {
  std::vector<Node> counters;
  for_each_field([&](ir::ModelId model, std::uint32_t index, const ir::Member& member) {
    if (member.is_hidden ? member.name != "ticket" : member.name != "arrivals" || !is_in_library(member.span))
      return;
    counters.push_back(flows_.member(model, index).first);
    flows_.set(counters.back(), Mark::Ticket);
    for (const ir::StmtId id : program_.functions[program_.models[model].atomic()->initialize].body) {
      ir::Stmt& stmt = program_.stmts[id];
      if (stmt.kind == ir::StmtKind::Assign && program_.exprs[stmt.operands[0]].op == ir::Op::Member &&
          program_.exprs[stmt.operands[0]].value == index)
        stmt.operands[1] =
            program_.exprs.add({.op = ir::Op::Integer, .type = ir::int_type, .span = stmt.span, .value = first_ticket});
    }
  });
  flows_.spread(Mark::Ticket, Direction::Forwards);
  return counters;
}

} // namespace devsc::verify
