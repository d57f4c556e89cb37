#include "codegen/body.h"

namespace devsc::codegen {

using ir::Op;
using ir::TypeKind;

void Body::check_not_empty(const ir::Expr& expr, ir::TypeId type, Value* collection) {
  const TypeKind kind = types.kind(type);
  const char* name = kind == TypeKind::List ? "list" : kind == TypeKind::Heap ? "heap" : "map";
  call(ABI(devs_check_not_empty), {context, unit.site(expr.span, name), collection});
}

Value* Body::repeated(const ir::Expr& expr) {
  const std::vector<Operand> operands = evaluate_all(expr.operands);
  Value* list = call(ABI(devs_list_repeat), {context, unit.site(expr.span, "the list"), unit.type_info(expr.type),
                                             spill(operands[0].value), operands[1].value});
  drop(operands);
  return list;
}

Operand Body::element(const ir::Expr& expr) {
  const std::vector<Operand> operands = evaluate_all(expr.operands);
  return part_of(operands, expr.type, load(expr.type, element_address(expr, operands[0].value, operands[1])));
}

Operand Body::inspect(const ir::Expr& expr) {
  if (Value* length = expr.op == Op::Length ? folded_length(program.exprs[expr.operands[0]]) : nullptr)
    return {.value = length, .type = expr.type};
  const std::vector<Operand> operands = evaluate_all(expr.operands);
  const auto [collection, type, is_owned] = operands[0];
  const bool is_map = types.kind(type) == TypeKind::Map;
  Value* result = nullptr;
  switch (ir::as<ir::Query>(expr.op)) {
  case ir::Query::Top:
  case ir::Query::FirstKey: {
    check_not_empty(expr, type, collection);
    Value* entry =
        is_map ? call(ABI(devs_map_first), {unit.type_info(type), collection}) : at(collection, sizeof(devs::Block));
    return part_of(operands, expr.type,
                   load(expr.type, at(entry, expr.op == Op::Top ? types.entry_layout(type).element_offset : 0)));
  }
  case ir::Query::Length:
    result = call(type == ir::string_type ? ABI(devs_characters) : ABI(devs_length), {collection});
    break;
  case ir::Query::Contains:
    if (is_map)
      check_key(expr.span, operands[1]);
    result = boolean(call(is_map ? ABI(devs_map_contains) : ABI(devs_list_contains),
                          {unit.type_info(type), collection, spill(operands[1].value)}));
    break;
  }
  drop(operands);
  return {.value = result, .type = expr.type, .owned = true};
}

Operand Body::mutate(const ir::Expr& expr) {
  if (expr.op == Op::Clear && is_known_empty(expr.operands[0]))
    return {.value = zero(expr.type), .type = expr.type};
  const Place place = evaluate_place(expr.operands[0]);
  const ir::TypeId type = program.exprs[expr.operands[0]].type;
  std::vector<Operand> operands;
  for (const ir::ExprId operand : std::span(expr.operands).subspan(1))
    operands.push_back({.value = owned(operand), .type = program.exprs[operand].type, .owned = true});
  Value* slot = address(place, true);
  Value* result = zero(expr.type);
  switch (ir::as<ir::Change>(expr.op)) {
  case ir::Change::Clear:
    release(type, load(type, slot));
    store(zero(type), slot);
    break;
  case ir::Change::Push:
  case ir::Change::Insert:
    add_to(expr, type, slot, operands);
    break;
  case ir::Change::PopFront:
  case ir::Change::PopBack:
  case ir::Change::Remove:
    result = take_from(expr, type, slot, operands);
    drop(operands);
    break;
  }
  note_change_of(place);
  drop(place.keys);
  return {.value = result, .type = expr.type, .owned = true};
}

/// The collection takes over the operands, which are owned.
void Body::add_to(const ir::Expr& expr, ir::TypeId type, Value* slot, std::span<const Operand> operands) {
  Value* info = unit.type_info(type);
  Value* element = operands.back().value;
  if (types.kind(type) == TypeKind::Heap) {
    check_key(expr.span, operands[0]);
    call(ABI(devs_heap_push), {context, info, slot, spill(operands[0].value), spill(element)});
  } else if (expr.op == Op::Insert) {
    store(element, checked(ABI(devs_list_insert), expr, {info, slot, operands[0].value}));
  } else {
    const bool is_table = is_in_scheduler(program.exprs[expr.operands[0]]);
    store(element, call(is_table ? ABI(devs_push_row) : ABI(devs_list_push), {context, info, slot}));
  }
}

Value* Body::take_from(const ir::Expr& expr, ir::TypeId type, Value* slot, std::span<const Operand> operands) {
  const TypeKind kind = types.kind(type);
  Value* info = unit.type_info(type);
  if (expr.op == Op::PopBack && is_in_scheduler(program.exprs[expr.operands[0]]))
    return load(expr.type, call(ABI(devs_pop_row), {info, load(type, slot)}));
  if (expr.op != Op::Remove) {
    check_not_empty(expr, type, load(type, slot));
    if (kind == TypeKind::List)
      return load(expr.type, call(expr.op == Op::PopFront ? ABI(devs_list_pop_front) : ABI(devs_list_pop_back),
                                  {context, info, slot}));
  }
  Value* taken = variable(unit.llvm_type(expr.type));
  if (expr.op != Op::Remove) {
    call(ABI(devs_heap_pop), {context, info, slot, taken});
  } else if (kind == TypeKind::List) {
    checked(ABI(devs_list_remove), expr, {info, slot, operands[0].value, taken});
  } else if (kind == TypeKind::Heap) {
    checked(ABI(devs_heap_remove), expr, {info, slot, spill(operands[0].value), taken});
  } else {
    check_key(expr.span, operands[0]);
    taken = checked(ABI(devs_map_remove), expr, {info, slot, spill(operands[0].value), taken});
  }
  return load(expr.type, taken);
}

} // namespace devsc::codegen
