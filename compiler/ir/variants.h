#pragma once

#include "ir/program.h"

#include <algorithm>

namespace devsc::ir {

/// Whether the expression makes `none`, or a variant with no payload, which a value equals if it has the same tag.
inline bool is_bare_variant(const Program& program, ExprId id) {
  const Expr& expr = program.exprs[id];
  return expr.op == Op::MakeStruct && program.types[expr.type].form != StructForm::Plain &&
         std::all_of(expr.operands.begin() + 1, expr.operands.end(),
                     [&](ExprId field) { return program.exprs[field].op == Op::Blank; });
}

/// Whether the comparison is settled by the tags of its operands.
inline bool compares_tags(const Program& program, const Expr& comparison) {
  return (comparison.op == Op::Equal || comparison.op == Op::NotEqual) &&
         std::ranges::any_of(comparison.operands, [&](ExprId side) { return is_bare_variant(program, side); });
}

} // namespace devsc::ir
