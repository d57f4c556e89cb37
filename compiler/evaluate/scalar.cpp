#include "evaluate/scalar.h"

#include "devs/arithmetic.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace devsc::evaluate {
namespace {

using ir::Op;

double real_result(Op op, double a, double b) {
  switch (op) {
  case Op::Add:
    return a + b;
  case Op::Subtract:
    return a - b;
  case Op::Multiply:
    return a * b;
  case Op::Divide:
    return a / b;
  case Op::Modulo:
    return devs::real_modulo(a, b);
  case Op::Min:
    return devs::real_min(a, b);
  case Op::Max:
    return devs::real_max(a, b);
  case Op::Negate:
    return -a;
  case Op::Abs:
    return std::fabs(a);
  case Op::Sqrt:
    return std::sqrt(a);
  case Op::Exp:
    return std::exp(a);
  case Op::Log:
    return std::log(a);
  case Op::Sin:
    return std::sin(a);
  case Op::Cos:
    return std::cos(a);
  case Op::Tan:
    return std::tan(a);
  case Op::Pow:
    return std::pow(a, b);
  case Op::Floor:
    return std::floor(a);
  case Op::Ceil:
    return std::ceil(a);
  case Op::Round:
    return std::round(a);
  default:
    return std::atan2(a, b);
  }
}

devs::Outcome int_result(Op op, std::int64_t a, std::int64_t b) {
  switch (op) {
  case Op::Add:
    return devs::int_add(a, b);
  case Op::Subtract:
    return devs::int_subtract(a, b);
  case Op::Multiply:
    return devs::int_multiply(a, b);
  case Op::FloorDivide:
    return devs::int_floor_divide(a, b);
  case Op::Modulo:
    return {devs::int_modulo(a, b)};
  case Op::Min:
    return {std::min(a, b)};
  case Op::Max:
    return {std::max(a, b)};
  case Op::Negate:
    return devs::int_subtract(0, a);
  case Op::Abs:
    return devs::int_abs(a);
  case Op::BitAnd:
    return {a & b};
  case Op::BitOr:
    return {a | b};
  case Op::BitXor:
    return {a ^ b};
  case Op::ShiftLeft:
    return devs::shift_left(a, b);
  default:
    return devs::shift_right(a, b);
  }
}

devs::Outcome time_result(Op op, devs::Time t, const Value& other) {
  switch (op) {
  case Op::Add:
    return devs::time_add(t, other.integer());
  case Op::Subtract:
    return devs::time_subtract(t, other.integer());
  case Op::Modulo:
    return devs::time_modulo(t, other.integer());
  case Op::Negate:
    return devs::time_subtract(0, t);
  case Op::ScaleTime:
    return other.is_real() ? devs::time_times_real(t, other.real()) : devs::time_times_int(t, other.integer());
  case Op::DivideTime:
    return other.is_real() ? devs::time_over_real(t, other.real()) : devs::time_over_int(t, other.integer());
  default:
    return int_result(op, t, other.integer());
  }
}

std::variant<Value, std::string> value_or_rule(devs::Outcome outcome) {
  switch (outcome.trouble) {
  case devs::Trouble::IntOverflow:
    return "int overflow: the result does not fit in 64 bits";
  case devs::Trouble::TimeOverflow:
    return "time overflow: the result lies beyond the last tick";
  case devs::Trouble::UndefinedTime:
    return "undefined time: the result would be NaN or a negative infinity";
  case devs::Trouble::BadShift:
    return fmt::format("a shift must be by 0 to 63, not by {}", outcome.value);
  default:
    return Value::of_integer(outcome.value);
  }
}

} // namespace

std::variant<Value, std::string> calculate(const ir::Program& program, const ir::Expr& expr,
                                           std::span<const Value> operands) {
  const Value& a = operands.front();
  const Value& b = operands.back();
  if (expr.op == Op::ToReal)
    return Value::of_real(static_cast<double>(a.integer()));
  if (expr.op == Op::TimeRatio) {
    if (!devs::time_ratio_is_defined(a.integer(), b.integer()))
      return value_or_rule({0, devs::Trouble::UndefinedTime});
    return Value::of_real(devs::time_ratio(a.integer(), b.integer()));
  }
  if (expr.type == ir::time_type) {
    const bool time_first = program.exprs[expr.operands[0]].type == ir::time_type;
    return value_or_rule(time_first ? time_result(expr.op, a.integer(), b) : time_result(expr.op, b.integer(), a));
  }
  if (a.is_integer())
    return value_or_rule(int_result(expr.op, a.integer(), b.integer()));
  const double result = real_result(expr.op, a.real(), b.real());
  return expr.type == ir::real_type ? Value::of_real(result) : value_or_rule(devs::real_to_int(result));
}

} // namespace devsc::evaluate
