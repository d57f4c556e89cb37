#include "codegen/literal_exprs.h"

#include <algorithm>
#include <bit>

namespace devsc::codegen {

bool is_literal(const ir::Program& program, const ir::Expr& expr) {
  if (expr.op == ir::Op::MakeDist)
    return std::ranges::all_of(expr.operands, [&](ir::ExprId id) { return is_literal(program, program.exprs[id]); });
  return expr.op == ir::Op::Integer || expr.op == ir::Op::Real || expr.op == ir::Op::String ||
         (expr.op == ir::Op::MakeList && expr.operands.empty());
}

bool are_same_literal(const ir::Program& program, const ir::Expr& a, const ir::Expr& b) {
  return a.op == b.op && a.value == b.value && a.text == b.text &&
         std::bit_cast<std::uint64_t>(a.real) == std::bit_cast<std::uint64_t>(b.real) &&
         std::ranges::equal(a.operands, b.operands, [&](ir::ExprId left, ir::ExprId right) {
           return are_same_literal(program, program.exprs[left], program.exprs[right]);
         });
}

} // namespace devsc::codegen
