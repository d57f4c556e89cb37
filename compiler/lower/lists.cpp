#include "lower/lists.h"

#include <fmt/core.h>

#include <functional>

namespace devsc::lower {
namespace {

/// A loop that runs what `use` makes of each item of the list. It uses the list's expression up.
StmtId for_each_item(const Builder& builder, ExprId list, const std::function<ir::Block(ExprId)>& use) {
  const ir::Expr& expr = builder.program.exprs[list];
  if (expr.op != Op::Comprehension) {
    const Builder::Local item = builder.local(builder.program.types[expr.type].element);
    return builder.statement(StmtKind::ForEach, {list}, item.index, use(item));
  }
  ir::Block round = use(expr.operands[0]);
  if (expr.operands.size() > 1)
    round = {builder.statement(StmtKind::If, {expr.operands[1]}, 0, std::move(round))};
  ir::Block& body = builder.program.stmts[expr.body[0]].body;
  body.insert(body.end(), round.begin(), round.end());
  return expr.body[0];
}

} // namespace

ExprId comprehension(const Builder& builder, ExprId id) {
  ir::Block code;
  const Builder::Local list = builder.declare(code, builder.make(Op::MakeList, builder.type_of(id)));
  code.push_back(for_each_item(builder, id, [&](ExprId item) { return ir::Block{builder.push({list, item})}; }));
  return builder.after(std::move(code), list);
}

ExprId as_addend(const Builder& builder, ExprId item) {
  if (builder.type_of(item) != ir::bool_type)
    return item;
  return builder.make(Op::Conditional, ir::int_type, {item, builder.integer(1), builder.integer(0)});
}

ExprId sum(const Builder& builder, const ir::Expr& expr) {
  ir::Block code;
  const Builder::Local total =
      builder.declare(code, builder.make(expr.type == ir::real_type ? Op::Real : Op::Integer, expr.type));
  code.push_back(for_each_item(builder, expr.operands[0], [&](ExprId item) {
    return ir::Block{builder.assign(total, builder.make(Op::Add, expr.type, {total, as_addend(builder, item)}))};
  }));
  return builder.after(std::move(code), total);
}

ExprId extreme(const Builder& builder, const ir::Expr& expr) {
  const bool is_least = expr.op == Op::Least;
  ir::Block code;
  const Builder::Local best = builder.declare(code, builder.make(Op::Blank, expr.type));
  const Builder::Local has_any = builder.declare(code, builder.integer(0, ir::bool_type));
  code.push_back(for_each_item(builder, expr.operands[0], [&](ExprId value) {
    ir::Block round;
    const Builder::Local item = builder.declare(round, value);
    const ExprId better = builder.make(is_least ? Op::Min : Op::Max, expr.type, {best, item});
    round.push_back(builder.assign(best, builder.make(Op::Conditional, expr.type, {has_any, better, item})));
    round.push_back(builder.assign(has_any, builder.integer(1, ir::bool_type)));
    return round;
  }));
  code.push_back(builder.illegal_unless(has_any, fmt::format("an empty list has no `{}`", is_least ? "min" : "max")));
  return builder.after(std::move(code), best);
}

/// A heap gives equal keys in the order in which they came, and refuses NaN.
ExprId sorted(const Builder& builder, const ir::Expr& expr) {
  const TypeId item_type = builder.program.types[expr.type].element;
  const TypeId heap_type =
      builder.program.types.intern({.kind = ir::TypeKind::Heap, .key = item_type, .element = ir::bool_type});
  ir::Block code;
  const Builder::Local heap = builder.declare(code, builder.make(Op::MakeList, heap_type));
  code.push_back(for_each_item(builder, expr.operands[0], [&](ExprId item) {
    return ir::Block{builder.push({heap, item, builder.integer(0, ir::bool_type)})};
  }));
  const Builder::Local list = builder.declare(code, builder.make(Op::MakeList, expr.type));
  const Builder::Local key = builder.local(item_type);
  code.push_back(builder.statement(StmtKind::ForEach, {heap}, key.index, {builder.push({list, key})}));
  return builder.after(std::move(code), list);
}

ExprId slice(const Builder& builder, const ir::Expr& expr) {
  ir::Block code;
  const Builder::Local whole = builder.declare(code, expr.operands[0]);
  const Builder::Local from = builder.declare(code, expr.operands[1]);
  const Builder::Local to = builder.declare(code, expr.operands[2]);
  const ExprId starts_inside = builder.test(Op::And, builder.test(Op::LessEqual, builder.integer(0), from),
                                            builder.test(Op::LessEqual, from, to));
  code.push_back(builder.illegal_unless(
      builder.test(Op::And, starts_inside, builder.test(Op::LessEqual, to, builder.length(whole))),
      "`slice` needs 0 <= from <= to <= length"));
  const Builder::Local part = builder.declare(code, builder.make(Op::MakeList, expr.type));
  const Builder::Local index = builder.local(ir::int_type);
  const ExprId item = builder.make(Op::Index, builder.program.types[expr.type].element, {whole, index});
  code.push_back(builder.statement(StmtKind::ForBelow, {from, to}, index.index, {builder.push({part, item})}));
  return builder.after(std::move(code), part);
}

} // namespace devsc::lower
