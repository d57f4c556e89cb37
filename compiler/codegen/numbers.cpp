#include "codegen/body.h"

namespace devsc::codegen {

using ir::Op;
namespace intrinsic = llvm::Intrinsic;

namespace {

std::optional<llvm::Instruction::BinaryOps> unchecked_form(Op op) {
  if (op == Op::Add || op == Op::Subtract)
    return op == Op::Add ? llvm::Instruction::Add : llvm::Instruction::Sub;
  return op == Op::Multiply ? std::optional(llvm::Instruction::Mul) : std::nullopt;
}

} // namespace

Value* Body::call_at(llvm::Function* support, const ir::Expr& expr, llvm::ArrayRef<Value*> operands) {
  std::vector<Value*> arguments{context, unit.site(expr.span)};
  arguments.insert(arguments.end(), operands.begin(), operands.end());
  return call(support, arguments);
}

Value* Body::arithmetic(const ir::Expr& expr) {
  Value* a = scalar(expr.operands[0]);
  Value* b = expr.operands.size() > 1 ? scalar(expr.operands[1]) : nullptr;
  if (expr.op == Op::ScaleTime && program.exprs[expr.operands[0]].type != ir::time_type)
    std::swap(a, b);
  const bool has_real = (b ? b : a)->getType()->isDoubleTy();
  const bool is_time = expr.type == ir::time_type;
  const auto to_int = [&](intrinsic::ID rounding) {
    return checked(ABI(devs_real_to_int), expr, {builder.CreateUnaryIntrinsic(rounding, a)});
  };
  const auto subtract = is_time ? ABI(devs_time_subtract) : ABI(devs_int_subtract);
  // A scheduler counts rows and units, and subtracts times that have passed or are due, so nothing overflows.
  if (is_trusted() && !has_real)
    if (const auto plain = unchecked_form(expr.op))
      return builder.CreateBinOp(*plain, a, b);
  using enum ir::Arithmetic;
  switch (ir::as<ir::Arithmetic>(expr.op)) {
  case ToReal:
    return builder.CreateSIToFP(a, builder.getDoubleTy());
  case Ordinal:
  case NthVariant:
    return builder.CreateZExtOrTrunc(a, unit.llvm_type(expr.type));
  case Add:
    return has_real ? builder.CreateFAdd(a, b)
                    : checked(is_time ? ABI(devs_time_add) : ABI(devs_int_add), expr, {a, b});
  case Subtract:
    return has_real ? builder.CreateFSub(a, b) : checked(subtract, expr, {a, b});
  case Multiply:
    return has_real ? builder.CreateFMul(a, b) : checked(ABI(devs_int_multiply), expr, {a, b});
  case Divide:
    return builder.CreateFDiv(a, b);
  case FloorDivide:
    return checked(ABI(devs_int_floor_divide), expr, {a, b});
  case Modulo:
    return is_time ? checked(ABI(devs_time_modulo), expr, {a, b})
                   : call(has_real ? ABI(devs_real_modulo) : ABI(devs_int_modulo), {a, b});
  case Min:
    return has_real ? call(ABI(devs_real_min), {a, b}) : builder.CreateBinaryIntrinsic(intrinsic::smin, a, b);
  case Max:
    return has_real ? call(ABI(devs_real_max), {a, b}) : builder.CreateBinaryIntrinsic(intrinsic::smax, a, b);
  case Negate:
    return has_real ? builder.CreateFNeg(a) : checked(subtract, expr, {number(0), a});
  case Abs:
    if (has_real)
      return builder.CreateUnaryIntrinsic(intrinsic::fabs, a);
    return is_time ? builder.CreateBinaryIntrinsic(intrinsic::abs, a, builder.getFalse())
                   : checked(ABI(devs_int_abs), expr, {a});
  case ScaleTime:
    return checked(has_real ? ABI(devs_time_times_real) : ABI(devs_time_times_int), expr, {a, b});
  case DivideTime:
    return checked(has_real ? ABI(devs_time_over_real) : ABI(devs_time_over_int), expr, {a, b});
  case TimeRatio:
    return checked(ABI(devs_time_ratio), expr, {a, b});
  case Sqrt:
    return builder.CreateUnaryIntrinsic(intrinsic::sqrt, a);
  case Floor:
    return to_int(intrinsic::floor);
  case Ceil:
    return to_int(intrinsic::ceil);
  case Round:
    return to_int(intrinsic::round);
  case BitAnd:
    return builder.CreateAnd(a, b);
  case BitOr:
    return builder.CreateOr(a, b);
  case BitXor:
    return builder.CreateXor(a, b);
  case ShiftLeft:
    return checked(ABI(devs_shift_left), expr, {a, b});
  case ShiftRight:
    break;
  }
  return checked(ABI(devs_shift_right), expr, {a, b});
}

} // namespace devsc::codegen
