#include "lower/equations/smooth.h"

#include "devs/natives.h"

namespace devsc::lower {
namespace {

class Smoother {
public:
  Smoother(const Builder& builder, const ir::Expr& expr) : builder_(builder), expr_(expr), bindings_(builder) {}

  std::optional<ExprId> rewrite() {
    const std::optional<ExprId> result = smooth();
    return result ? std::optional(bindings_.around(*result)) : std::nullopt;
  }

private:
  std::optional<ExprId> smooth() {
    if (ir::group_of(expr_.op) == ir::Group::Comparison)
      return is_number(expr_.operands[0]) ? comparison() : held(unchanged());
    switch (expr_.op) {
    case Op::Min:
    case Op::Max:
      return extreme();
    case Op::Abs:
      return magnitude();
    case Op::Floor:
      return whole_number(0);
    case Op::Round:
      return whole_number(-0.5);
    case Op::Ceil:
      return whole_number(-1);
    case Op::Modulo:
      return remainder();
    case Op::Native:
    case Op::Call:
    case Op::Contains:
      if (expr_.op == Op::Native && devs::natives::signatures.at(expr_.value).name == "time_of_day")
        return time_of_day();
      if (expr_.type == ir::bool_type || expr_.type == ir::int_type)
        return held(unchanged());
      return std::nullopt;
    default:
      return std::nullopt;
    }
  }

  bool is_number(ExprId id) const {
    return builder_.type_of(id) == ir::real_type || builder_.type_of(id) == ir::time_type;
  }
  Builder::Local operand(std::size_t index) { return bindings_.hold(expr_.operands[index]); }
  ExprId unchanged() const { return builder_.program.exprs.add(expr_); }
  ExprId combine(Op op, ExprId a, ExprId b) const { return builder_.make(op, builder_.type_of(a), {a, b}); }
  ExprId zero(TypeId type) const { return type == ir::real_type ? builder_.real(0) : builder_.integer(0, type); }

  /// Its gap is `a - b`.
  ExprId branch(ExprId value, ExprId a, ExprId b) const {
    return builder_.service(ir::Service::Branch, builder_.type_of(value), {value, a, b});
  }
  /// A branch with nothing to tell how near it is to a flip.
  ExprId held(ExprId value) const { return branch(value, builder_.real(1), builder_.real(0)); }
  ExprId compare(Op op, const Builder::Local& a, const Builder::Local& b) const {
    return branch(builder_.test(op, a, b), a, b);
  }
  /// Gives a gap to a branch that has none, which flips where `a` meets `b`.
  void add_edge(ExprId a, ExprId b) { bindings_.hold(branch(builder_.boolean(true), a, b)); }

  ExprId comparison() {
    const Builder::Local a = operand(0), b = operand(1);
    return compare(expr_.op, a, b);
  }

  ExprId extreme() {
    const Builder::Local a = operand(0), b = operand(1);
    return builder_.make(Op::Conditional, expr_.type,
                         {compare(expr_.op == Op::Min ? Op::Less : Op::Greater, b, a), b, a});
  }

  ExprId magnitude() {
    const Builder::Local value = operand(0), nothing = bindings_.hold(zero(expr_.type));
    return builder_.make(Op::Conditional, expr_.type,
                         {compare(Op::Greater, value, nothing), value, combine(Op::Subtract, nothing, value)});
  }

  /// The reals that give n begin at n + `shift`.
  ExprId whole_number(double shift) {
    const Builder::Local value = operand(0);
    const Builder::Local whole = bindings_.hold(held(builder_.make(expr_.op, ir::int_type, {value})));
    for (const double edge : {shift, shift + 1})
      add_edge(value, combine(Op::Add, builder_.make(Op::ToReal, ir::real_type, {whole}), builder_.real(edge)));
    return whole;
  }

  /// The quotient is the branch.
  ExprId remainder() {
    const bool is_time = expr_.type == ir::time_type;
    const Builder::Local a = operand(0), b = operand(1);
    const auto divisor = [&] { return is_time ? builder_.make(Op::NonZero, b.type, {b}) : ExprId(b); };
    const Builder::Local rest = bindings_.hold(combine(Op::Modulo, a, divisor()));
    const ExprId ratio =
        builder_.make(is_time ? Op::TimeRatio : Op::Divide, ir::real_type, {combine(Op::Subtract, a, rest), divisor()});
    const Builder::Local quotient = bindings_.hold(builder_.make(Op::Round, ir::int_type, {ratio}));
    const ExprId passed = combine(Op::Subtract, quotient, held(quotient));
    const Builder::Local result =
        bindings_.hold(combine(Op::Add, rest,
                               is_time ? combine(Op::ScaleTime, b, passed)
                                       : combine(Op::Multiply, b, builder_.make(Op::ToReal, ir::real_type, {passed}))));
    add_edge(result, zero(expr_.type));
    add_edge(result, b);
    return result;
  }

  /// Midnight is the branch.
  ExprId time_of_day() {
    const Builder::Local time = operand(0);
    const ExprId since_midnight = builder_.make(Op::Native, expr_.type, {time}, expr_.value);
    return combine(Op::Subtract, time, held(combine(Op::Subtract, time, since_midnight)));
  }

  const Builder& builder_;
  const ir::Expr& expr_;
  Bindings bindings_;
};

} // namespace

std::optional<ExprId> make_smooth(const Builder& builder, const Varying& operation) {
  return Smoother(builder, operation.expr).rewrite();
}

} // namespace devsc::lower
