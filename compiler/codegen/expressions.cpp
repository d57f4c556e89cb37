#include "codegen/body.h"
#include "codegen/facts.h"
#include "ir/variants.h"
#include "ir/walk.h"

#include <algorithm>
#include <stdexcept>

namespace devsc::codegen {

using ir::Op;

Operand Body::evaluate(ir::ExprId id) {
  const ir::TypeId type = program.exprs[id].type;
  if (const ir::Expr* known = known_ ? known_->value_of(id) : nullptr)
    return {.value = literal(*known, type), .type = type, .owned = true};
  return last_uses_.moves.contains(id) ? move_out(id) : compute(id);
}

Value* Body::literal(const ir::Expr& known, ir::TypeId type) {
  if (known.op == Op::Integer)
    return llvm::ConstantInt::getSigned(unit.llvm_type(type), known.value);
  if (known.op == Op::Real)
    return llvm::ConstantFP::get(builder.getDoubleTy(), known.real);
  if (known.op == Op::String)
    return literal_bytes(known.text);
  return known.op == Op::MakeDist ? make_distribution(known) : zero(type);
}

Operand Body::compute(ir::ExprId id) {
  const ir::Expr& expr = program.exprs[id];
  const auto made = [&](Value* value) { return Operand{.value = value, .type = expr.type, .owned = true}; };
  const auto borrowed = [&](Value* value) { return Operand{.value = value, .type = expr.type}; };
  const auto index = static_cast<std::uint32_t>(expr.value);
  if (is_in_scheduler(expr))
    return borrowed(read_place(evaluate_place(id)));
  using ir::Group;
  switch (ir::group_of(expr.op)) {
  case Group::Integer:
  case Group::Real:
  case Group::String:
  case Group::Blank:
  case Group::MakeDist:
    return made(literal(expr, expr.type));
  case Group::Constant:
    return borrowed(load(
        expr.type, at(call(ABI(devs_constants), {context}), unit.plan.constant_offsets.at(ir::ConstantId{index}))));
  case Group::MakeStruct:
    return made(make_struct(expr));
  case Group::MakeList: {
    std::vector<Value*> elements;
    elements.reserve(expr.operands.size());
    for (const ir::ExprId element : expr.operands)
      elements.push_back(owned(element));
    return made(make_list(expr.type, elements));
  }
  case Group::MakeMap:
    return made(make_map(expr));
  case Group::Local:
    return borrowed(load(expr.type, local(index)));
  case Group::Member:
    return borrowed(load_member(*source.model, surroundings.self, index));
  case Group::Current:
    return borrowed(read_place(*assigned_));
  case Group::Now:
    return made(call(ABI(devs_now), {context}));
  case Group::Elapsed:
    return made(surroundings.elapsed);
  case Group::Remaining:
    return made(surroundings.remaining);
  case Group::Bag:
    return read_bag(expr);
  case Group::Bind:
    return bind(expr);
  case Group::Do:
    return block_value(expr);
  case Group::Field: {
    const Operand whole = evaluate(expr.operands[0]);
    return part_of({&whole, 1}, expr.type,
                   builder.CreateSExt(builder.CreateExtractValue(whole.value, index), unit.llvm_type(expr.type)));
  }
  case Group::CheckRange:
    return check_range(id);
  case Group::NonZero: {
    Value* divisor = scalar(expr.operands[0]);
    if (!unit.is_proved(id))
      fail_if(builder.CreateIsNull(divisor), unit.site(expr.span), devs::Rule::DivisionByZero);
    return made(divisor);
  }
  case Group::Comparison:
    return made(boolean(comparison(expr)));
  case Group::Not:
    return made(boolean(builder.CreateNot(condition(expr.operands[0]))));
  case Group::And:
  case Group::Or:
  case Group::Conditional:
    return made(choice(expr));
  case Group::Repeat:
    return made(repeated(expr));
  case Group::Index:
  case Group::Lookup:
    return element(expr);
  case Group::Query:
    return inspect(expr);
  case Group::Text:
    return made(text_of(evaluate(expr.operands[0])));
  case Group::Parse:
    return made(parse(expr));
  case Group::Change:
    return mutate(expr);
  case Group::Call:
    return call_function(expr);
  case Group::Native:
    return made(native(expr));
  case Group::Draw:
    return made(draw(expr));
  case Group::Service:
    return made(serve(expr));
  case Group::ComponentMember:
  case Group::FamilySize:
  case Group::FamilyContains:
  case Group::FamilyKeys:
  case Group::KeptSum:
  case Group::Term:
    return observe(expr);
  case Group::Error:
  case Group::Sugar:
  case Group::Component:
  case Group::Subcomponent:
    throw std::logic_error("an expression without a value in " + source.name);
  case Group::Arithmetic:
    break;
  }
  if (expr.type != ir::string_type)
    return made(arithmetic(expr));
  Value* first = owned(expr.operands[0]);
  return made(join(first, evaluate(expr.operands[1])));
}

std::vector<Operand> Body::evaluate_all(std::span<const ir::ExprId> ids, bool then_changes_state) {
  std::vector<Operand> operands;
  for (std::size_t index = 0; index < ids.size(); ++index) {
    Operand& operand = operands.emplace_back(evaluate(ids[index]));
    if (operand.owned || !unit.is_managed(operand.type))
      continue;
    if ((then_changes_state && reads_field(program, source, ids[index])) ||
        std::ranges::any_of(ids.subspan(index + 1), [&](ir::ExprId later) { return may_invalidate(later); }))
      operand = {.value = take(operand), .type = operand.type, .owned = true};
  }
  return operands;
}

/// Whether evaluating it may change or free a value that has been borrowed.
bool Body::may_invalidate(ir::ExprId id) const {
  bool moves = false;
  ir::walk(program, id,
           {.on_expr = [&](ir::ExprId part, const ir::Expr&) { moves |= last_uses_.moves.contains(part); }});
  return moves || may_mutate(program, id);
}

void Body::drop(std::span<const Operand> operands) {
  for (const Operand& operand : operands)
    if (operand.owned)
      release(operand.type, operand.value);
}

/// Gives something read out of the first operand, and drops them all.
Operand Body::part_of(std::span<const Operand> whole, ir::TypeId type, Value* part) {
  const Operand result{.value = whole[0].owned ? retain(type, part) : part, .type = type, .owned = whole[0].owned};
  drop(whole);
  return result;
}

Operand Body::bind(const ir::Expr& expr) {
  const auto index = static_cast<std::uint32_t>(expr.value);
  store(owned(expr.operands[0]), local(index));
  const Operand result{.value = owned(expr.operands[1]), .type = expr.type, .owned = true};
  release(local_type(index), load(local_type(index), local(index)));
  return result;
}

Operand Body::block_value(const ir::Expr& expr) {
  const std::size_t scope = open_scope();
  generate_all(expr.body);
  const Operand result{.value = owned(expr.operands[0]), .type = expr.type, .owned = true};
  close_scope(scope);
  return result;
}

Value* Body::choice(const ir::Expr& expr) {
  const auto arm = [&](bool taken) -> Value* {
    if (expr.op == Op::Conditional)
      return owned(expr.operands[taken ? 1 : 2]);
    return taken == (expr.op == Op::And) ? scalar(expr.operands[1]) : builder.getInt8(taken ? 1 : 0);
  };
  if (const std::optional<bool> truth = known_truth(expr.operands[0]))
    return arm(*truth);
  Value* test = condition(expr.operands[0]);
  // A model's conditions follow its random state, so a branch on one is often mispredicted.
  if (std::ranges::all_of(std::span(expr.operands).subspan(1),
                          [&](ir::ExprId id) { return is_trivial(program, id); })) {
    Value* if_true = arm(true);
    Value* chosen = builder.CreateSelect(test, if_true, arm(false));
    if (auto* select = llvm::dyn_cast<llvm::SelectInst>(chosen))
      select->setMetadata(llvm::LLVMContext::MD_unpredictable, llvm::MDNode::get(unit.context, {}));
    return chosen;
  }
  Value* result = variable(unit.llvm_type(expr.type));
  branch(test, [&] { store(arm(true), result); }, [&] { store(arm(false), result); });
  return load(expr.type, result);
}

Value* Body::comparison(const ir::Expr& expr) {
  const std::vector<Operand> operands = evaluate_all(expr.operands);
  const bool negated = expr.op == Op::NotEqual;
  const auto tag = [&](std::size_t side) { return builder.CreateExtractValue(operands[side].value, ir::tag_field); };
  Value* result = ir::compares_tags(program, expr)
                      ? builder.CreateICmpEQ(tag(0), tag(1))
                      : compare(negated ? Op::Equal : expr.op, operands[0].type, operands[0].value, operands[1].value);
  drop(operands);
  return negated ? builder.CreateNot(result) : result;
}

Value* Body::compare(Op op, ir::TypeId type, Value* left, Value* right) {
  using llvm::CmpInst;
  const auto pick = [&](auto equal, auto less, auto less_equal, auto greater, auto greater_equal) {
    return op == Op::Equal       ? equal
           : op == Op::Less      ? less
           : op == Op::LessEqual ? less_equal
           : op == Op::Greater   ? greater
                                 : greater_equal;
  };
  if (type == ir::real_type)
    return builder.CreateFCmp(
        pick(CmpInst::FCMP_OEQ, CmpInst::FCMP_OLT, CmpInst::FCMP_OLE, CmpInst::FCMP_OGT, CmpInst::FCMP_OGE), left,
        right);
  const auto predicate =
      pick(CmpInst::ICMP_EQ, CmpInst::ICMP_SLT, CmpInst::ICMP_SLE, CmpInst::ICMP_SGT, CmpInst::ICMP_SGE);
  if (left->getType()->isIntegerTy())
    return builder.CreateICmp(predicate, left, right);
  if (op == Op::Equal && !unit.is_managed(type) && !types.is_large(type)) {
    Value* all = builder.getTrue();
    for (unsigned index = 0; index < types[type].fields.size(); ++index) {
      Value* field = builder.CreateExtractValue(left, index);
      all = builder.CreateAnd(
          compare(op, types[type].fields[index].type, field, builder.CreateExtractValue(right, index)), all);
    }
    return all;
  }
  if (op != Op::Equal && types.words_in(type) != 0 && !types.is_large(type)) {
    const std::vector<ir::Field>& fields = types[type].fields;
    Value* result = builder.getInt1(op == Op::LessEqual || op == Op::GreaterEqual);
    for (auto index = static_cast<unsigned>(fields.size()); index-- > 0;) {
      const auto judge = [&](Op test) {
        return compare(test, fields[index].type, builder.CreateExtractValue(left, index),
                       builder.CreateExtractValue(right, index));
      };
      result = builder.CreateSelect(judge(Op::Equal), result, judge(op));
    }
    return result;
  }
  Value* order = call(ABI(devs_compare), {unit.type_info(type), spill(left), spill(right)});
  Value* is_ordered = builder.CreateICmpSLE(order, builder.getInt32(1));
  return builder.CreateAnd(is_ordered, builder.CreateICmp(predicate, order, builder.getInt32(0)));
}

Operand Body::check_range(ir::ExprId id) {
  const ir::Expr& expr = program.exprs[id];
  Operand operand = evaluate(expr.operands[0]);
  operand.type = expr.type;
  if (!unit.is_proved(id) && !is_trusted())
    check_within(unit.site(expr.span, expr.text), expr.type, operand.value, source.model, surroundings.self);
  return operand;
}

void Body::check_within(llvm::Constant* site, ir::TypeId id, Value* value, std::optional<ir::ModelId> model,
                        Value* bounds) {
  const ir::Type& type = types[id];
  if (type.kind != ir::TypeKind::Int) {
    call(ABI(devs_check_ranges), {site, unit.type_info(id, model), spill(value),
                                  bounds ? bounds : llvm::ConstantPointerNull::get(unit.pointer)});
    return;
  }
  const auto value_of = [&](ir::Bound bound, std::int64_t otherwise) -> Value* {
    if (bound.kind == ir::Bound::Kind::Member)
      return load(unit.i64, at(bounds, unit.plan.offset_of_bound(*model, bound)));
    return number(bound.kind == ir::Bound::Kind::Constant ? bound.value : otherwise);
  };
  Value* low = value_of(type.low, INT64_MIN);
  Value* high = value_of(type.high, INT64_MAX);
  Value* below = builder.CreateICmpSLT(value, low);
  fail_if(builder.CreateOr(below, builder.CreateICmpSGT(value, high)), site, devs::Rule::Range, {value, low, high});
}

} // namespace devsc::codegen
