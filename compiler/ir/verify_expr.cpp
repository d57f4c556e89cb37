#include "ir/verify_expr.h"

#include "devs/natives.h"
#include "ir/footprint.h"
#include "ir/natives.h"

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
  case TypeKind::Error:
  case TypeKind::Real:
  case TypeKind::String:
  case TypeKind::Struct:
  case TypeKind::List:
  case TypeKind::Heap:
  case TypeKind::Map:
  case TypeKind::Dist:
    break;
  }
  return false;
}

class Typing {
public:
  Typing(const Program& program, const Expr& expr) : program_(program), types_(program.types), expr_(expr) {}

  bool holds() const {
    const Type& made = result();
    switch (group_of(expr_.op)) {
    case Group::Integer:
      return count() == 0 && is_literal_of(made, expr_.value);
    case Group::Real:
      return is({}, Real);
    case Group::String:
      return is({}, String);
    case Group::Constant:
      return types_.same_shape(program_.exprs[program_.constants[static_cast<ConstantId>(expr_.value)].value].type,
                               expr_.type);
    case Group::MakeStruct:
      return made.kind == Struct && all_stand(made.fields.size(), [&](std::size_t i) { return made.fields[i].type; });
    case Group::MakeList:
      return (made.kind == List || (count() == 0 && (made.kind == Heap || made.kind == Map))) &&
             all_stand(count(), [&](std::size_t) { return made.element; });
    case Group::MakeMap:
      return (made.kind == Heap || made.kind == Map) &&
             all_stand(count() / 2 * 2, [&](std::size_t i) { return i % 2 == 0 ? made.key : made.element; });
    case Group::MakeDist:
      return made.kind == Dist && count() >= 1 && count() <= 3;
    case Group::Repeat:
      return made.kind == List && all_stand(2, [&](std::size_t i) { return i == 0 ? made.element : int_type; });
    case Group::Blank:
    case Group::Local:
    case Group::Member:
    case Group::Current:
      return count() == 0;
    case Group::Now:
    case Group::Elapsed:
    case Group::Remaining:
      return is({}, Time);
    case Group::Bag:
      return is({}, List) || is({Int}, List);
    case Group::Bind:
      return count() == 2 && stands(1, expr_.type);
    case Group::Do:
      return count() == 1 && stands(0, expr_.type);
    case Group::Field:
      return on(Struct, 1) && static_cast<std::size_t>(expr_.value) < type(0).fields.size() &&
             gives(type(0).fields[expr_.value].type);
    case Group::Index:
      return on(List, 2) && type(1).kind == Int && gives(type(0).element);
    case Group::Lookup:
      return on(Map, 2) && shaped(1, type(0).key) && gives(type(0).element);
    case Group::CheckRange:
      return count() == 1 && shaped(0, expr_.type);
    case Group::NonZero:
      return is({Int}, Int) || is({Time}, Time);
    case Group::Arithmetic:
      return arithmetic();
    case Group::Comparison:
      return count() == 2 && made.kind == Bool && shaped(1, operand(0).type);
    case Group::Not:
      return is({Bool}, Bool);
    case Group::And:
    case Group::Or:
      return binary({Bool});
    case Group::Conditional:
      return all_stand(3, [&](std::size_t i) { return i == 0 ? bool_type : expr_.type; });
    case Group::Query:
      return query();
    case Group::Text:
      return count() == 1 && made.kind == String;
    case Group::Parse:
      return is({String}, Struct) && made.form == StructForm::Optional;
    case Group::Change:
      return count() >= 1 && is_place(program_, expr_.operands[0]) && change();
    case Group::Call:
      return call();
    case Group::Native:
      return native();
    case Group::Draw:
      return on(Dist, 1) && gives(type(0).element);
    case Group::Service:
    case Group::Component:
      return true;
    case Group::Subcomponent:
    case Group::ComponentMember:
      return count() >= 1 && (operand(0).op == Op::Component || operand(0).op == Op::Subcomponent);
    case Group::FamilySize:
      return on_family(1) && made.kind == Int;
    case Group::FamilyContains:
      return on_family(2) && made.kind == Bool && shaped(1, *family().key);
    case Group::FamilyKeys:
      return on_family(1) && made.kind == List && made.element == family().key;
    case Group::KeptSum:
    case Group::Term:
      return is({Int}, Int) || is({Time}, Time);
    case Group::Error:
    case Group::Sugar:
      break;
    }
    return false;
  }

private:
  using enum TypeKind;

  const Component& family() const { return program_.components[static_cast<ComponentId>(operand(0).value)]; }

  bool on_family(std::size_t operands) const {
    return count() == operands && (operand(0).op == Op::Component || operand(0).op == Op::Subcomponent) &&
           operand(0).operands.size() == (operand(0).op == Op::Subcomponent ? 1U : 0U) && family().key;
  }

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

  bool arithmetic() const {
    switch (as<Arithmetic>(expr_.op)) {
    case Arithmetic::ToReal:
      return is({Int}, Real);
    case Arithmetic::Ordinal:
      return is({Enum}, Int);
    case Arithmetic::NthVariant:
      return is({Int}, Enum);
    case Arithmetic::Add:
      return binary({Int, Real, Time, String});
    case Arithmetic::Subtract:
    case Arithmetic::Min:
    case Arithmetic::Max:
      return binary({Int, Real, Time});
    case Arithmetic::Modulo:
      return binary({Int, Real, Time}) && divisor_is_checked();
    case Arithmetic::Multiply:
      return binary({Int, Real});
    case Arithmetic::Divide:
      return binary({Real});
    case Arithmetic::FloorDivide:
      return binary({Int}) && divisor_is_checked();
    case Arithmetic::Negate:
    case Arithmetic::Abs:
      return is({Int}, Int) || is({Real}, Real) || is({Time}, Time);
    case Arithmetic::ScaleTime:
      return is({Time, Int}, Time) || is({Time, Real}, Time) || is({Int, Time}, Time) || is({Real, Time}, Time);
    case Arithmetic::DivideTime:
      return (is({Time, Int}, Time) || is({Time, Real}, Time)) && divisor_is_checked();
    case Arithmetic::TimeRatio:
      return is({Time, Time}, Real) && divisor_is_checked();
    case Arithmetic::Sqrt:
      return is({Real}, Real);
    case Arithmetic::Floor:
    case Arithmetic::Ceil:
    case Arithmetic::Round:
      return is({Real}, Int);
    case Arithmetic::BitAnd:
    case Arithmetic::BitOr:
    case Arithmetic::BitXor:
    case Arithmetic::ShiftLeft:
    case Arithmetic::ShiftRight:
      break;
    }
    return binary({Int});
  }

  bool query() const {
    switch (as<Query>(expr_.op)) {
    case Query::Length:
      return is({List}, Int) || is({Heap}, Int) || is({Map}, Int) || is({String}, Int);
    case Query::Contains:
      return result().kind == Bool &&
             ((on(List, 2) && shaped(1, type(0).element)) || (on(Map, 2) && shaped(1, type(0).key)));
    case Query::Top:
      return on(Heap, 1) && gives(type(0).element);
    case Query::FirstKey:
      break;
    }
    return (on(Heap, 1) || on(Map, 1)) && gives(type(0).key);
  }

  bool change() const {
    const Type& changed = type(0);
    switch (as<Change>(expr_.op)) {
    case Change::Push:
      return (on(List, 2) || (on(Heap, 3) && stands(1, changed.key))) && stands(count() - 1, changed.element);
    case Change::Insert:
      return on(List, 3) && type(1).kind == Int && stands(2, changed.element);
    case Change::PopFront:
      return (on(List, 1) || on(Heap, 1)) && gives(changed.element);
    case Change::PopBack:
      return on(List, 1) && gives(changed.element);
    case Change::Remove:
      return ((on(List, 2) && type(1).kind == Int) || (on(Heap, 2) && shaped(1, changed.element)) ||
              (on(Map, 2) && shaped(1, changed.key))) &&
             gives(changed.element);
    case Change::Clear:
      break;
    }
    return on(List, 1) || on(Heap, 1) || on(Map, 1);
  }

  bool call() const {
    const Function& callee = program_.functions[static_cast<FunctionId>(expr_.value)];
    return gives(callee.result) &&
           all_stand(callee.parameter_count, [&](std::size_t i) { return callee.locals[i].type; });
  }

  bool native() const {
    const devs::natives::Signature& callee = devs::natives::signatures.at(expr_.value);
    return gives(type_of(callee.result)) &&
           all_stand(callee.parameter_count, [&](std::size_t i) { return type_of(callee.parameters.at(i)); });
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
