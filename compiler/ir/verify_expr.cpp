#include "ir/verify_expr.h"

#include "ir/footprint.h"

#include <algorithm>
#include <initializer_list>

namespace devsc::ir {
namespace {

bool is_literal_of(const Type& type, std::int64_t value) {
  const auto is_constant = [](Bound bound) { return bound.kind == Bound::Kind::Constant; };
  switch (type.kind) {
  case TypeKind::Signal:
  case TypeKind::Time:
    return true;
  case TypeKind::Bool:
    return value == 0 || value == 1;
  case TypeKind::Enum:
    return value >= 0 && static_cast<std::size_t>(value) < type.variants.size();
  case TypeKind::Int:
    return (!is_constant(type.low) || value >= type.low.value) && (!is_constant(type.high) || value <= type.high.value);
  default:
    return false;
  }
}

class Typing {
public:
  Typing(const Program& program, const Expr& expr) : program_(program), types_(program.types), expr_(expr) {}

  bool holds() const {
    if (expr_.op <= Op::Repeat)
      return literal();
    if (expr_.op <= Op::ToReal)
      return access();
    if (expr_.op <= Op::ShiftRight)
      return arithmetic();
    if (expr_.op <= Op::Text)
      return query();
    return expr_.op <= Op::Clear ? count() >= 1 && is_place(program_, expr_.operands[0]) && change() : other();
  }

private:
  using enum TypeKind;

  std::size_t count() const { return expr_.operands.size(); }
  const Expr& operand(std::size_t i) const { return program_.exprs[expr_.operands[i]]; }
  const Type& type(std::size_t i) const { return types_[operand(i).type]; }
  const Type& result() const { return types_[expr_.type]; }
  bool stands(std::size_t i, TypeId wanted) const { return may_stand_for(program_, expr_.operands[i], wanted); }
  bool shaped(std::size_t i, TypeId wanted) const { return types_.same_shape(operand(i).type, wanted); }
  bool gives(TypeId known) const { return types_.same_shape(known, expr_.type) && types_.fits(known, expr_.type); }

  bool is(std::initializer_list<TypeKind> operands, TypeKind gives) const {
    const auto kind_of = [&](ExprId id) { return types_.kind(program_.exprs[id].type); };
    return result().kind == gives && std::ranges::equal(expr_.operands, operands, {}, kind_of);
  }
  bool binary(std::initializer_list<TypeKind> kinds) const {
    return std::ranges::any_of(kinds, [&](TypeKind kind) { return is({kind, kind}, kind); });
  }
  bool on(TypeKind collection, std::size_t operands) const { return count() == operands && type(0).kind == collection; }

  /// Whether the operands number `wanted`, and each stands for the type that `type_at` gives for it.
  template <class TypeAt>
  bool all_stand(std::size_t wanted, TypeAt type_at) const {
    bool all = count() == wanted;
    for (std::size_t i = 0; all && i < wanted; ++i)
      all = stands(i, type_at(i));
    return all;
  }

  bool divisor_is_checked() const {
    return type(1).kind == Real || operand(1).op == Op::NonZero ||
           (operand(1).op == Op::Integer && operand(1).value != 0);
  }

  bool literal() const {
    const Type& made = result();
    switch (expr_.op) {
    case Op::Integer:
      return count() == 0 && is_literal_of(made, expr_.value);
    case Op::Real:
      return is({}, Real);
    case Op::String:
      return is({}, String);
    case Op::Constant:
      return types_.same_shape(program_.exprs[program_.constants[static_cast<ConstantId>(expr_.value)].value].type,
                               expr_.type);
    case Op::MakeStruct:
      return made.kind == Struct && all_stand(made.fields.size(), [&](std::size_t i) { return made.fields[i].type; });
    case Op::MakeList:
      return (made.kind == List || (count() == 0 && (made.kind == Heap || made.kind == Map))) &&
             all_stand(count(), [&](std::size_t) { return made.element; });
    case Op::MakeMap:
      return (made.kind == Heap || made.kind == Map) &&
             all_stand(count() / 2 * 2, [&](std::size_t i) { return i % 2 == 0 ? made.key : made.element; });
    case Op::MakeDist:
      return made.kind == Dist && count() >= 1 && count() <= 3;
    case Op::Repeat:
      return made.kind == List && all_stand(2, [&](std::size_t i) { return i == 0 ? made.element : int_type; });
    default:
      return false;
    }
  }

  bool access() const {
    switch (expr_.op) {
    case Op::Now:
    case Op::Elapsed:
    case Op::Remaining:
      return is({}, Time);
    case Op::Bag:
      return is({}, List) || is({Int}, List);
    case Op::Bind:
      return count() == 2 && stands(1, expr_.type);
    case Op::Field:
      return on(Struct, 1) && static_cast<std::size_t>(expr_.value) < type(0).fields.size() &&
             gives(type(0).fields[expr_.value].type);
    case Op::Index:
      return on(List, 2) && type(1).kind == Int && gives(type(0).element);
    case Op::Lookup:
      return on(Map, 2) && shaped(1, type(0).key) && gives(type(0).element);
    case Op::CheckRange:
      return count() == 1 && shaped(0, expr_.type);
    case Op::NonZero:
      return is({Int}, Int) || is({Time}, Time);
    case Op::ToReal:
      return is({Int}, Real);
    default:
      return count() == 0;
    }
  }

  bool arithmetic() const {
    switch (expr_.op) {
    case Op::Add:
      return binary({Int, Real, Time, String});
    case Op::Subtract:
    case Op::Min:
    case Op::Max:
      return binary({Int, Real, Time});
    case Op::Modulo:
      return binary({Int, Real, Time}) && divisor_is_checked();
    case Op::Multiply:
      return binary({Int, Real});
    case Op::Divide:
    case Op::Pow:
    case Op::Atan2:
      return binary({Real});
    case Op::FloorDivide:
      return binary({Int}) && divisor_is_checked();
    case Op::Negate:
    case Op::Abs:
      return is({Int}, Int) || is({Real}, Real) || is({Time}, Time);
    case Op::ScaleTime:
      return is({Time, Int}, Time) || is({Time, Real}, Time) || is({Int, Time}, Time) || is({Real, Time}, Time);
    case Op::DivideTime:
      return (is({Time, Int}, Time) || is({Time, Real}, Time)) && divisor_is_checked();
    case Op::TimeRatio:
      return is({Time, Time}, Real) && divisor_is_checked();
    case Op::Floor:
    case Op::Ceil:
    case Op::Round:
      return is({Real}, Int);
    default:
      return expr_.op >= Op::BitAnd ? binary({Int}) : is({Real}, Real);
    }
  }

  bool query() const {
    switch (expr_.op) {
    case Op::Not:
      return is({Bool}, Bool);
    case Op::And:
    case Op::Or:
      return binary({Bool});
    case Op::Conditional:
      return all_stand(3, [&](std::size_t i) { return i == 0 ? bool_type : expr_.type; });
    case Op::Length:
      return is({List}, Int) || is({Heap}, Int) || is({Map}, Int) || is({String}, Int);
    case Op::Contains:
      return result().kind == Bool &&
             ((on(List, 2) && shaped(1, type(0).element)) || (on(Map, 2) && shaped(1, type(0).key)));
    case Op::Top:
      return on(Heap, 1) && gives(type(0).element);
    case Op::FirstKey:
      return (on(Heap, 1) || on(Map, 1)) && gives(type(0).key);
    case Op::Text:
      return count() == 1 && result().kind == String;
    default:
      return count() == 2 && result().kind == Bool && shaped(1, operand(0).type);
    }
  }

  bool change() const {
    const Type& changed = type(0);
    switch (expr_.op) {
    case Op::Push:
      return (on(List, 2) || (on(Heap, 3) && stands(1, changed.key))) && stands(count() - 1, changed.element);
    case Op::Insert:
      return on(List, 3) && type(1).kind == Int && stands(2, changed.element);
    case Op::PopFront:
      return (on(List, 1) || on(Heap, 1)) && gives(changed.element);
    case Op::PopBack:
      return on(List, 1) && gives(changed.element);
    case Op::Remove:
      return ((on(List, 2) && type(1).kind == Int) || (on(Heap, 2) && shaped(1, changed.element)) ||
              (on(Map, 2) && shaped(1, changed.key))) &&
             gives(changed.element);
    default:
      return on(List, 1) || on(Heap, 1) || on(Map, 1);
    }
  }

  bool other() const {
    if (expr_.op == Op::Call) {
      const Function& callee = program_.functions[static_cast<FunctionId>(expr_.value)];
      return gives(callee.result) &&
             all_stand(callee.parameter_count, [&](std::size_t i) { return callee.locals[i].type; });
    }
    if (expr_.op == Op::Draw)
      return on(Dist, 1) && gives(type(0).element);
    return expr_.op == Op::Component ||
           (count() >= 1 && (operand(0).op == Op::Component || operand(0).op == Op::Subcomponent));
  }

  const Program& program_;
  const Types& types_;
  const Expr& expr_;
};

} // namespace

bool is_well_typed(const Program& program, const Expr& expr) { return Typing(program, expr).holds(); }

bool may_stand_for(const Program& program, ExprId value, TypeId wanted) {
  const TypeId type = program.exprs[value].type;
  return program.types.same_shape(type, wanted) && program.types.fits(type, wanted);
}

bool is_place(const Program& program, ExprId expr) {
  const Op root = root_of(program, expr).op;
  return root == Op::Local || root == Op::Member;
}

} // namespace devsc::ir
