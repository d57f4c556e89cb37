#include "lower/equations/slopes.h"

#include "devs/natives.h"

#include <algorithm>
#include <numbers>

namespace devsc::lower {
namespace {

/// Whether the operation only moves that operand, so that a link can pass through it.
bool passes_on(const ir::Types& types, const ir::Expr& expr, TypeId first_type, std::size_t operand) {
  switch (expr.op) {
  case Op::MakeStruct:
  case Op::MakeList:
  case Op::Repeat:
  case Op::Bind:
  case Op::Do:
  case Op::Conditional:
  case Op::CheckRange:
  case Op::Insert:
    return true;
  case Op::MakeMap:
    return operand % 2 == 1;
  case Op::Push:
    return types.kind(first_type) == ir::TypeKind::List || operand == 2;
  default:
    return false;
  }
}

/// An operation on reals that gives a real.
class Differentiator {
public:
  Differentiator(const Builder& builder, const Varying& operation)
      : builder_(builder), expr_(operation.expr), bindings_(builder) {
    for (const ExprId operand : expr_.operands)
      links_.push_back(bindings_.hold(operand));
    for (const Builder::Local& link : links_) {
      const bool is_linked = operation.operands[values_.size()] && link.type == ir::real_type;
      if (is_linked)
        linked_.push_back(values_.size());
      values_.push_back(is_linked ? bindings_.hold(builder.service(ir::Service::ValueOf, link.type, {link})) : link);
    }
    result_ = bindings_.hold(with_operands({values_.begin(), values_.end()})).index;
  }

  /// A link takes two operands, so the first of any further one is the link so far.
  ExprId link() {
    std::vector<ExprId> operands{result()};
    for (const std::size_t index : linked_) {
      if (operands.size() == 5)
        operands = {result(), builder_.service(ir::Service::Link, ir::real_type, operands), number(1)};
      operands.insert(operands.end(), {links_[index], slope(index)});
    }
    while (operands.size() < 5)
      operands.push_back(number(0));
    return bindings_.around(builder_.service(ir::Service::Link, ir::real_type, operands));
  }

private:
  ExprId slope(std::size_t index) {
    const bool is_first = index == 0;
    switch (expr_.op) {
    case Op::Add:
      return number(1);
    case Op::Subtract:
      return number(is_first ? 1 : -1);
    case Op::Negate:
      return number(-1);
    case Op::Multiply:
      return values_[1 - index];
    case Op::Divide:
      return over(is_first ? number(1) : negated(result()), values_[1]);
    case Op::Modulo:
      return is_first ? number(1) : over(minus(result(), x()), values_[1]);
    case Op::Sqrt:
      return over(number(0.5), result());
    case Op::Abs:
      return either(builder_.test(Op::Greater, x(), number(0)), 1, -1);
    case Op::Min:
    case Op::Max:
      return either(builder_.test(Op::Equal, result(), x()), is_first ? 1 : 0, is_first ? 0 : 1);
    default:
      const std::optional<ExprId> known = expr_.op == Op::Native ? slope_of_native(index) : std::nullopt;
      return known ? *known : measured_slope(index);
    }
  }

  std::optional<ExprId> slope_of_native(std::size_t index) const {
    const std::string_view name = devs::natives::signatures.at(expr_.value).name;
    if (name == "exp")
      return result();
    if (name == "log" || name == "log2" || name == "log10")
      return over(number(name == "log" ? 1 : name == "log2" ? std::numbers::log2e : std::numbers::log10e), x());
    if (name == "sin" || name == "sinh" || name == "cosh")
      return native(name == "sin" ? "cos" : name == "sinh" ? "cosh" : "sinh", {x()});
    if (name == "cos")
      return negated(native("sin", {x()}));
    if (name == "tan" || name == "tanh")
      return real(name == "tan" ? Op::Add : Op::Subtract, {number(1), times(result(), result())});
    if (name == "asin" || name == "acos")
      return over(number(name == "asin" ? 1 : -1), real(Op::Sqrt, {minus(number(1), times(x(), x()))}));
    if (name == "atan")
      return over(number(1), real(Op::Add, {number(1), times(x(), x())}));
    if (name == "erf")
      return times(number(2 * std::numbers::inv_sqrtpi), native("exp", {negated(times(x(), x()))}));
    if (name == "pow")
      return index == 0 ? times(values_[1], native("pow", {x(), minus(values_[1], number(1))}))
                        : times(result(), native("log", {x()}));
    if (name == "atan2")
      return over(index == 0 ? ExprId(values_[1]) : negated(x()),
                  real(Op::Add, {times(x(), x()), times(values_[1], values_[1])}));
    if (name == "hypot")
      return over(values_[index], result());
    return std::nullopt;
  }

  /// By a small difference, for a function whose insides are not known.
  ExprId measured_slope(std::size_t index) {
    constexpr double relative_shift = 1.5e-8, least_shift = 1e-12;
    const Builder::Local shift = bindings_.hold(
        real(Op::Add, {times(real(Op::Abs, {values_[index]}), number(relative_shift)), number(least_shift)}));
    std::vector<ExprId> shifted(values_.begin(), values_.end());
    shifted[index] = real(Op::Add, {shifted[index], shift});
    return over(minus(with_operands(std::move(shifted)), result()), shift);
  }

  ExprId with_operands(std::vector<ExprId> operands) const {
    return builder_.make(expr_.op, expr_.type, std::move(operands), expr_.value);
  }
  ExprId native(std::string_view name, std::vector<ExprId> arguments) const {
    const auto& all = devs::natives::signatures;
    return builder_.make(Op::Native, ir::real_type, std::move(arguments),
                         std::ranges::find(all, name, &devs::natives::Signature::name) - all.begin());
  }
  ExprId x() const { return values_[0]; }
  ExprId result() const { return builder_.known(result_); }
  ExprId number(double value) const { return builder_.real(value); }
  ExprId real(Op op, std::vector<ExprId> operands) const {
    return builder_.make(op, ir::real_type, std::move(operands));
  }
  ExprId negated(ExprId a) const { return real(Op::Negate, {a}); }
  ExprId minus(ExprId a, ExprId b) const { return real(Op::Subtract, {a, b}); }
  ExprId times(ExprId a, ExprId b) const { return real(Op::Multiply, {a, b}); }
  ExprId over(ExprId a, ExprId b) const { return real(Op::Divide, {a, b}); }
  ExprId either(ExprId condition, double then, double otherwise) const {
    return real(Op::Conditional, {condition, number(then), number(otherwise)});
  }

  const Builder& builder_;
  const ir::Expr& expr_;
  Bindings bindings_;
  std::vector<Builder::Local> links_, values_; ///< by operand
  std::vector<std::size_t> linked_;            ///< the operands that may be links
  std::uint32_t result_ = 0;
};

} // namespace

std::optional<ExprId> add_slopes(const Builder& builder, const Varying& operation) {
  const ir::Expr& expr = operation.expr;
  std::vector<std::size_t> read;
  for (std::size_t index = 0; index < expr.operands.size(); ++index)
    if (operation.operands[index] && builder.type_of(expr.operands[index]) == ir::real_type &&
        !passes_on(builder.program.types, expr, builder.type_of(expr.operands[0]), index))
      read.push_back(index);
  if (read.empty())
    return std::nullopt;
  const bool computes = ir::group_of(expr.op) == ir::Group::Arithmetic || expr.op == Op::Native || expr.op == Op::Call;
  if (computes && expr.type == ir::real_type)
    return Differentiator(builder, operation).link();
  ir::Expr plain = expr;
  for (const std::size_t index : read)
    plain.operands[index] = builder.service(ir::Service::ValueOf, ir::real_type, {plain.operands[index]});
  return builder.program.exprs.add(std::move(plain));
}

} // namespace devsc::lower
