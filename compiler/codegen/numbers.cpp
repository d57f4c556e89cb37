#include "codegen/body.h"
#include "devs/distribution_kind.h"
#include "random/distribution.h"

#include <algorithm>
#include <stdexcept>

namespace devsc::codegen {

using devs::DistKind;
using ir::Op;
namespace intrinsic = llvm::Intrinsic;

namespace {

/// From its kind, result and parameters, if they are constants and good.
std::optional<devs::Distribution> literal_distribution(std::span<Value* const> words) {
  if (!std::ranges::all_of(words, llvm::IsaPred<llvm::ConstantInt>))
    return std::nullopt;
  const auto word = [&](std::size_t index) { return llvm::cast<llvm::ConstantInt>(words[index])->getZExtValue(); };
  const devs::Distribution distribution{.kind = static_cast<DistKind>(word(0)),
                                        .result = static_cast<devs::TypeKind>(word(1)),
                                        .a = word(2),
                                        .b = word(3),
                                        .c = word(4)};
  if (devs::parameter_problem(distribution))
    return std::nullopt;
  return distribution;
}

} // namespace

Value* Body::checked(llvm::StringRef support, const ir::Expr& expr, llvm::ArrayRef<Value*> operands) {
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
    return checked("devs_int_add", expr, {a, b});
  case Op::Subtract:
    return checked("devs_int_subtract", expr, {a, b});
  case Op::Multiply:
    return checked("devs_int_multiply", expr, {a, b});
  case Op::FloorDivide:
    return checked("devs_int_floor_divide", expr, {a, b});
  case Op::Modulo:
    return call("devs_int_modulo", {a, b});
  case Op::Negate:
    return checked("devs_int_subtract", expr, {number(0), a});
  case Op::Abs:
    return checked("devs_int_abs", expr, {a});
  case Op::BitAnd:
    return builder.CreateAnd(a, b);
  case Op::BitOr:
    return builder.CreateOr(a, b);
  case Op::BitXor:
    return builder.CreateXor(a, b);
  case Op::ShiftLeft:
    return checked("devs_shift_left", expr, {a, b});
  case Op::ShiftRight:
    return checked("devs_shift_right", expr, {a, b});
  default:
    throw std::logic_error("no such operation on ints, in " + source.name);
  }
}

Value* Body::real_arithmetic(const ir::Expr& expr, Value* a, Value* b) {
  const auto to_int = [&](intrinsic::ID rounding) {
    return checked("devs_real_to_int", expr, {builder.CreateUnaryIntrinsic(rounding, a)});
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
    return call("devs_real_modulo", {a, b});
  case Op::Min:
    return call("devs_real_min", {a, b});
  case Op::Max:
    return call("devs_real_max", {a, b});
  case Op::Negate:
    return builder.CreateFNeg(a);
  case Op::Abs:
    return builder.CreateUnaryIntrinsic(intrinsic::fabs, a);
  case Op::Sqrt:
    return builder.CreateUnaryIntrinsic(intrinsic::sqrt, a);
  case Op::Exp:
    return call("devs_exp", {a});
  case Op::Log:
    return call("devs_log", {a});
  case Op::Sin:
    return call("devs_sin", {a});
  case Op::Cos:
    return call("devs_cos", {a});
  case Op::Tan:
    return call("devs_tan", {a});
  case Op::Pow:
    return call("devs_pow", {a, b});
  case Op::Atan2:
    return call("devs_atan2", {a, b});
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
    return checked("devs_time_add", expr, {a, b});
  case Op::Subtract:
    return checked("devs_time_subtract", expr, {a, b});
  case Op::Modulo:
    return checked("devs_time_modulo", expr, {a, b});
  case Op::Negate:
    return checked("devs_time_subtract", expr, {number(0), a});
  case Op::Abs:
    return builder.CreateBinaryIntrinsic(intrinsic::abs, a, builder.getFalse());
  case Op::ScaleTime:
    return checked(b->getType()->isIntegerTy() ? "devs_time_times_int" : "devs_time_times_real", expr, {a, b});
  case Op::DivideTime:
    return checked(b->getType()->isIntegerTy() ? "devs_time_over_int" : "devs_time_over_real", expr, {a, b});
  case Op::TimeRatio:
    return checked("devs_time_ratio", expr, {a, b});
  default:
    throw std::logic_error("no such operation on times, in " + source.name);
  }
}

/// The site, kind, result and three parameters, as the runtime takes them.
std::vector<Value*> Body::distribution_words(const ir::Expr& expr, std::span<const Operand> parameters) {
  std::vector<Value*> words{unit.site(expr.span), number(expr.value),
                            code(types.runtime_kind(types[expr.type].element))};
  for (std::size_t index = 0; index < 3; ++index) {
    Value* parameter = index < parameters.size() ? parameters[index].value : number(0);
    words.push_back(parameter->getType()->isIntegerTy() ? parameter : builder.CreateBitCast(parameter, unit.i64));
  }
  return words;
}

/// Null unless the `distribution_words` are constants, and good ones.
Value* Body::literal_of(std::span<Value* const> words) {
  const auto known = literal_distribution(words.subspan(1));
  if (known && known->kind == DistKind::Constant && known->a == 0) // which has no block
    return llvm::ConstantPointerNull::get(unit.pointer);
  return known ? literal_bytes({reinterpret_cast<const char*>(&*known), sizeof *known}) : nullptr;
}

Value* Body::make_distribution(const ir::Expr& expr) {
  if (static_cast<DistKind>(expr.value) != DistKind::Discrete) {
    std::vector<Value*> arguments = distribution_words(expr, evaluate_all(expr.operands));
    // All the components that are given a literal share it, so that drawing from it never misses the cache.
    if (Value* literal = literal_of(arguments))
      return literal;
    arguments.insert(arguments.begin(), context);
    return call("devs_make_distribution", arguments);
  }
  // Weights that are written out are summed once, here, and not for every draw.
  const ir::Expr& list = program.exprs[expr.operands[0]];
  std::vector<double> literals;
  for (const ir::ExprId id : list.operands)
    if (const ir::Expr& weight = program.exprs[id]; weight.op == Op::Real || weight.op == Op::Integer)
      literals.push_back(weight.op == Op::Real ? weight.real : static_cast<double>(weight.value));
  if (list.op == Op::MakeList && literals.size() == list.operands.size() && !devs::weights_problem(literals))
    return literal_bytes(devs::discrete_bytes(literals));

  const Operand weights = evaluate(expr.operands[0]);
  Value* made = checked("devs_make_discrete", expr, {unit.type_info(weights.type), weights.value});
  drop(weights);
  return made;
}

Value* Body::draw(const ir::Expr& expr) {
  const auto from_word = [&](Value* word) {
    return expr.type == ir::real_type ? builder.CreateBitCast(word, builder.getDoubleTy())
                                      : builder.CreateZExtOrTrunc(word, unit.lower(expr.type));
  };
  const ir::Expr& made = program.exprs[expr.operands[0]];
  const auto kind = static_cast<DistKind>(made.value);
  if (made.op != Op::MakeDist || kind == DistKind::Discrete) {
    const Operand distribution = evaluate(expr.operands[0]);
    Value* word = call("devs_draw", {context, surroundings.stream, distribution.value});
    drop(distribution);
    return from_word(word);
  }

  // A distribution that is written where it is drawn from is never made.
  const std::vector<Operand> parameters = evaluate_all(made.operands);
  Value* first = parameters[0].value;
  Value* site = unit.site(made.span);
  if (kind == DistKind::Constant)
    return first;
  if (kind == DistKind::Exponential && expr.type == ir::time_type)
    return call("devs_draw_exponential_time", {context, surroundings.stream, site, first});
  if (kind == DistKind::UniformInt)
    return call("devs_draw_uniform_int", {context, surroundings.stream, site, first, parameters[1].value});
  if (kind == DistKind::Bernoulli)
    return boolean(call("devs_draw_bernoulli", {context, surroundings.stream, site, first}));
  std::vector<Value*> arguments = distribution_words(made, parameters);
  if (Value* checked_already = literal_of(arguments))
    return from_word(call("devs_draw", {context, surroundings.stream, checked_already}));
  arguments.insert(arguments.begin(), {context, surroundings.stream});
  return from_word(call("devs_draw_from", arguments));
}

} // namespace devsc::codegen
