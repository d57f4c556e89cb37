#include "codegen/body.h"

#include <stdexcept>

namespace devsc::codegen {

using ir::Op;
namespace intrinsic = llvm::Intrinsic;

Value* Body::call_at(llvm::Function* support, const ir::Expr& expr, llvm::ArrayRef<Value*> operands) {
  std::vector<Value*> arguments{context, unit.site(expr.span)};
  arguments.insert(arguments.end(), operands.begin(), operands.end());
  return call(support, arguments);
}

Value* Body::arithmetic(const ir::Expr& expr) {
  Value* a = scalar(expr.operands[0]);
  Value* b = expr.operands.size() > 1 ? scalar(expr.operands[1]) : nullptr;
  const ir::TypeId first = program.exprs[expr.operands[0]].type;
  if (expr.op == Op::ScaleTime && first != ir::time_type)
    std::swap(a, b);
  if (a->getType()->isIntegerTy() && (expr.op == Op::Min || expr.op == Op::Max))
    return builder.CreateBinaryIntrinsic(expr.op == Op::Min ? intrinsic::smin : intrinsic::smax, a, b);
  if (first == ir::time_type || expr.op == Op::ScaleTime)
    return time_arithmetic(expr, a, b);
  return first == ir::real_type ? real_arithmetic(expr, a, b) : int_arithmetic(expr, a, b);
}

Value* Body::int_arithmetic(const ir::Expr& expr, Value* a, Value* b) {
  switch (expr.op) {
  case Op::ToReal:
    return builder.CreateSIToFP(a, builder.getDoubleTy());
  case Op::Add:
    return checked(ABI(devs_int_add), expr, {a, b});
  case Op::Subtract:
    return checked(ABI(devs_int_subtract), expr, {a, b});
  case Op::Multiply:
    return checked(ABI(devs_int_multiply), expr, {a, b});
  case Op::FloorDivide:
    return checked(ABI(devs_int_floor_divide), expr, {a, b});
  case Op::Modulo:
    return call(ABI(devs_int_modulo), {a, b});
  case Op::Negate:
    return checked(ABI(devs_int_subtract), expr, {number(0), a});
  case Op::Abs:
    return checked(ABI(devs_int_abs), expr, {a});
  case Op::BitAnd:
    return builder.CreateAnd(a, b);
  case Op::BitOr:
    return builder.CreateOr(a, b);
  case Op::BitXor:
    return builder.CreateXor(a, b);
  case Op::ShiftLeft:
    return checked(ABI(devs_shift_left), expr, {a, b});
  case Op::ShiftRight:
    return checked(ABI(devs_shift_right), expr, {a, b});
  default:
    throw std::logic_error("no such operation on ints, in " + source.name);
  }
}

Value* Body::real_arithmetic(const ir::Expr& expr, Value* a, Value* b) {
  const auto to_int = [&](intrinsic::ID rounding) {
    return checked(ABI(devs_real_to_int), expr, {builder.CreateUnaryIntrinsic(rounding, a)});
  };
  switch (expr.op) {
  case Op::Add:
    return builder.CreateFAdd(a, b);
  case Op::Subtract:
    return builder.CreateFSub(a, b);
  case Op::Multiply:
    return builder.CreateFMul(a, b);
  case Op::Divide:
    return builder.CreateFDiv(a, b);
  case Op::Modulo:
    return call(ABI(devs_real_modulo), {a, b});
  case Op::Min:
    return call(ABI(devs_real_min), {a, b});
  case Op::Max:
    return call(ABI(devs_real_max), {a, b});
  case Op::Negate:
    return builder.CreateFNeg(a);
  case Op::Abs:
    return builder.CreateUnaryIntrinsic(intrinsic::fabs, a);
  case Op::Sqrt:
    return builder.CreateUnaryIntrinsic(intrinsic::sqrt, a);
  case Op::Exp:
    return call(ABI(devs_exp), {a});
  case Op::Log:
    return call(ABI(devs_log), {a});
  case Op::Sin:
    return call(ABI(devs_sin), {a});
  case Op::Cos:
    return call(ABI(devs_cos), {a});
  case Op::Tan:
    return call(ABI(devs_tan), {a});
  case Op::Pow:
    return call(ABI(devs_pow), {a, b});
  case Op::Atan2:
    return call(ABI(devs_atan2), {a, b});
  case Op::Floor:
    return to_int(intrinsic::floor);
  case Op::Ceil:
    return to_int(intrinsic::ceil);
  case Op::Round:
    return to_int(intrinsic::round);
  default:
    throw std::logic_error("no such operation on reals, in " + source.name);
  }
}

Value* Body::time_arithmetic(const ir::Expr& expr, Value* a, Value* b) {
  switch (expr.op) {
  case Op::Add:
    return checked(ABI(devs_time_add), expr, {a, b});
  case Op::Subtract:
    return checked(ABI(devs_time_subtract), expr, {a, b});
  case Op::Modulo:
    return checked(ABI(devs_time_modulo), expr, {a, b});
  case Op::Negate:
    return checked(ABI(devs_time_subtract), expr, {number(0), a});
  case Op::Abs:
    return builder.CreateBinaryIntrinsic(intrinsic::abs, a, builder.getFalse());
  case Op::ScaleTime:
    return checked(b->getType()->isIntegerTy() ? ABI(devs_time_times_int) : ABI(devs_time_times_real), expr, {a, b});
  case Op::DivideTime:
    return checked(b->getType()->isIntegerTy() ? ABI(devs_time_over_int) : ABI(devs_time_over_real), expr, {a, b});
  case Op::TimeRatio:
    return checked(ABI(devs_time_ratio), expr, {a, b});
  default:
    throw std::logic_error("no such operation on times, in " + source.name);
  }
}

} // namespace devsc::codegen
