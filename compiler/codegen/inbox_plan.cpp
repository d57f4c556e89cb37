#include "codegen/inbox_plan.h"

#include "ir/walk.h"

#include <algorithm>

namespace devsc::codegen {
namespace {

using ir::Op;
using ir::StmtKind;

/// Terms and starts within this leave a sum over any step's messages far from overflow.
constexpr std::int64_t small_term = INT32_MAX;

bool is_local(const ir::Expr& expr, std::uint32_t local) { return expr.op == Op::Local && expr.value == local; }
bool is_within(std::int64_t value, std::int64_t bound) { return value >= -bound && value <= bound; }

class BagUses {
public:
  BagUses(const ir::Program& program, const ir::Model& model, std::uint32_t port)
      : program_(program), port_(port), message_(program.types[model.inputs[port].type]) {
    for (const auto& section : {model.atomic()->external, model.atomic()->confluent})
      if (section)
        scan(program.functions[*section].body);
  }

  unsigned all = 0, lengths = 0;
  std::optional<Fold> fold;

private:
  bool is_bag(ir::ExprId id) const { return program_.exprs[id].op == Op::Bag && program_.exprs[id].value == port_; }

  void scan(const ir::Block& body) {
    find_fold(body);
    ir::walk(program_, body,
             {.on_expr =
                  [&](ir::ExprId id, const ir::Expr& expr) {
                    find_fold(expr.body);
                    all += is_bag(id) ? 1 : 0;
                    lengths += expr.op == Op::Length && is_bag(expr.operands[0]) ? 1 : 0;
                  },
              .on_stmt =
                  [&](ir::StmtId, const ir::Stmt& stmt) {
                    find_fold(stmt.body);
                    find_fold(stmt.otherwise);
                  }});
  }

  void find_fold(const ir::Block& block) {
    for (std::size_t at = 1; at < block.size() && !fold; ++at)
      fold = as_fold(program_.stmts[block[at - 1]], block[at]);
  }

  std::optional<Fold> as_fold(const ir::Stmt& before, ir::StmtId id) const {
    const ir::Stmt& loop = program_.stmts[id];
    if (loop.kind != StmtKind::ForEach || !is_bag(loop.operands[0]) || loop.body.size() != 1 ||
        before.kind != StmtKind::Declare)
      return std::nullopt;
    const ir::Expr& start = program_.exprs[before.operands[0]];
    const ir::Stmt& addition = program_.stmts[loop.body[0]];
    if (start.op != Op::Integer || !is_within(start.value, small_term) || addition.kind != StmtKind::Assign)
      return std::nullopt;
    const ir::Expr& total = program_.exprs[addition.operands[0]];
    const ir::Expr& sum = program_.exprs[addition.operands[1]];
    if (!is_local(total, before.value) || total.type != ir::int_type || sum.op != Op::Add)
      return std::nullopt;
    if (const ir::Expr& left = program_.exprs[sum.operands[0]]; left.op != Op::Current && !is_local(left, before.value))
      return std::nullopt;
    return with_term({.loop = id, .total = before.value}, program_.exprs[sum.operands[1]], loop.value);
  }

  std::optional<Fold> with_term(Fold found, const ir::Expr& term, std::uint32_t message) const {
    std::int64_t least = message_.low.value, most = message_.high.value;
    if (term.op == Op::Conditional && is_local(program_.exprs[term.operands[0]], message)) {
      const ir::Expr& if_true = program_.exprs[term.operands[1]];
      const ir::Expr& if_false = program_.exprs[term.operands[2]];
      if (if_true.op != Op::Integer || if_false.op != Op::Integer)
        return std::nullopt;
      found.if_true = least = if_true.value;
      found.if_false = most = if_false.value;
    } else if (!is_local(term, message) || message_.low.kind != ir::Bound::Kind::Constant ||
               message_.high.kind != ir::Bound::Kind::Constant) {
      return std::nullopt;
    }
    found.is_narrow = is_within(least, 1) && is_within(most, 1);
    return is_within(least, small_term) && is_within(most, small_term) ? std::optional(found) : std::nullopt;
  }

  const ir::Program& program_;
  std::uint32_t port_;
  const ir::Type& message_;
};

bool reads_parameters(const ir::Program& program, const ir::Function& function) {
  bool reads = false;
  ir::walk(program, function.body, {.on_expr = [&](ir::ExprId, const ir::Expr& expr) {
             reads |= expr.op == Op::Local && expr.value < function.parameter_count;
           }});
  return reads;
}

} // namespace

Inbox plan_inbox(const ir::Program& program, const ir::Model& model, std::uint32_t port) {
  const BagUses uses(program, model, port);
  const auto& handlers = model.atomic()->handlers;
  const std::optional<ir::FunctionId> handler = port < handlers.size() ? handlers[port] : std::nullopt;
  const bool handler_reads = handler && reads_parameters(program, program.functions[*handler]);
  const unsigned foldable = model.inputs[port].is_array || handler_reads ? 0 : uses.lengths + (uses.fold ? 1 : 0);
  if (uses.all > foldable)
    return {.form = Inbox::Form::Listed};
  if (handler_reads)
    return {.form = Inbox::Form::Queued, .counts = true};
  return {.form = Inbox::Form::Folded, .counts = handler || uses.lengths != 0, .fold = uses.fold};
}

} // namespace devsc::codegen
