#include "evaluate/scalar.h"

#include "devs/arithmetic.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace devsc::evaluate {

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
  case devs::Trouble::None:
  case devs::Trouble::PastLastTick:
    break;
  }
  return Value::of_integer(outcome.value);
}

std::variant<Value, std::string> calculate(const ir::Program& program, const ir::Expr& expr,
                                           std::span<const Value> operands) {
  using enum ir::Arithmetic;
  const bool is_swapped = expr.op == ir::Op::ScaleTime && program.exprs[expr.operands[0]].type != ir::time_type;
  const Value& a = is_swapped ? operands.back() : operands.front();
  const Value& b = is_swapped ? operands.front() : operands.back();
  const bool is_time = expr.type == ir::time_type;
  const auto of_reals = [&](auto operation) { return Value::of_real(operation(a.real(), b.real())); };
  const auto of_ints = [&](auto operation) {
    return value_or_rule(devs::Outcome{operation(a.integer(), b.integer())});
  };
  const auto to_int = [](double whole) { return value_or_rule(devs::real_to_int(whole)); };
  switch (ir::as<ir::Arithmetic>(expr.op)) {
  case ToReal:
    return Value::of_real(static_cast<double>(a.integer()));
  case Ordinal:
  case NthVariant:
    return a;
  case Add:
    return a.is_real() ? of_reals(std::plus()) : of_ints(is_time ? devs::time_add : devs::int_add);
  case Subtract:
    return a.is_real() ? of_reals(std::minus()) : of_ints(is_time ? devs::time_subtract : devs::int_subtract);
  case Multiply:
    return a.is_real() ? of_reals(std::multiplies()) : of_ints(devs::int_multiply);
  case Divide:
    return of_reals(std::divides());
  case FloorDivide:
    return of_ints(devs::int_floor_divide);
  case Modulo:
    if (a.is_real())
      return of_reals(devs::real_modulo);
    return is_time ? of_ints(devs::time_modulo) : of_ints(devs::int_modulo);
  case Min:
    return a.is_real() ? of_reals(devs::real_min) : of_ints(std::ranges::min);
  case Max:
    return a.is_real() ? of_reals(devs::real_max) : of_ints(std::ranges::max);
  case Negate:
    if (a.is_real())
      return Value::of_real(-a.real());
    return value_or_rule(is_time ? devs::time_subtract(0, a.integer()) : devs::int_subtract(0, a.integer()));
  case Abs:
    return a.is_real() ? Value::of_real(std::fabs(a.real())) : value_or_rule(devs::int_abs(a.integer()));
  case ScaleTime:
    return b.is_real() ? value_or_rule(devs::time_times_real(a.integer(), b.real())) : of_ints(devs::time_times_int);
  case DivideTime:
    return b.is_real() ? value_or_rule(devs::time_over_real(a.integer(), b.real())) : of_ints(devs::time_over_int);
  case TimeRatio:
    if (!devs::time_ratio_is_defined(a.integer(), b.integer()))
      return value_or_rule({0, devs::Trouble::UndefinedTime});
    return Value::of_real(devs::time_ratio(a.integer(), b.integer()));
  case Sqrt:
    return Value::of_real(std::sqrt(a.real()));
  case Floor:
    return to_int(std::floor(a.real()));
  case Ceil:
    return to_int(std::ceil(a.real()));
  case Round:
    return to_int(std::round(a.real()));
  case BitAnd:
    return of_ints(std::bit_and());
  case BitOr:
    return of_ints(std::bit_or());
  case BitXor:
    return of_ints(std::bit_xor());
  case ShiftLeft:
    return of_ints(devs::shift_left);
  case ShiftRight:
    break;
  }
  return of_ints(devs::shift_right);
}

bool holds(ir::Comparison comparison, std::partial_ordering order) {
  switch (comparison) {
  case ir::Comparison::Equal:
    return order == 0;
  case ir::Comparison::NotEqual:
    return order != 0;
  case ir::Comparison::Less:
    return order < 0;
  case ir::Comparison::LessEqual:
    return order <= 0;
  case ir::Comparison::Greater:
    return order > 0;
  case ir::Comparison::GreaterEqual:
    break;
  }
  return order >= 0;
}

} // namespace devsc::evaluate
