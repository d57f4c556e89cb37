#include "codegen/body.h"
#include "codegen/facts.h"
#include "codegen/statistics.h"

#include <utility>

namespace devsc::codegen {

using ir::Op;

Body::Place Body::evaluate_place(ir::ExprId id) {
  const ir::Expr& expr = program.exprs[id];
  if (expr.op == Op::Local || expr.op == Op::Member)
    return {.root = &expr};
  Place place = evaluate_place(expr.operands[0]);
  place.steps.push_back(&expr);
  // A key is held, because it may have been read from the very map that is about to change.
  if (expr.op == Op::Field)
    place.keys.emplace_back();
  else
    place.keys.push_back(
        {.value = owned(expr.operands[1]), .type = program.exprs[expr.operands[1]].type, .owned = true});
  return place;
}

void Body::check_key(source::Span span, const Operand& key) {
  if (!types.any_part(key.type, [](ir::TypeId part) { return part == ir::real_type; }))
    return;
  Value* is_nan = builder.CreateNot(compare(Op::Equal, key.type, key.value, key.value));
  if (is_nan != builder.getFalse())
    fail_if(is_nan, unit.site(span), devs::Rule::NanKey);
}

/// For an Index or Lookup, with its check.
Value* Body::element_address(const ir::Expr& access, Value* collection, const Operand& key) {
  Value* info = unit.type_info(program.exprs[access.operands[0]].type);
  if (is_table_row(access))
    return call(ABI(devs_row), {info, collection, key.value});
  if (access.op == Op::Index) {
    checked(ABI(devs_check_index), access, {collection, key.value});
    return call(ABI(devs_entry), {info, collection, key.value});
  }
  check_key(access.span, key);
  return checked(ABI(devs_map_lookup), access, {info, collection, spill(key.value)});
}

/// To change a place, every collection on the way to it is made unshared.
Value* Body::address(const Place& place, bool to_change, bool adds_key) {
  const auto index = static_cast<std::uint32_t>(place.root->value);
  Value* found =
      place.root->op == Op::Local ? local(index) : at(surroundings.self, record_layout().members[index].offset);
  for (std::size_t step = 0; step < place.steps.size(); ++step) {
    const ir::Expr& access = *place.steps[step];
    const ir::TypeId whole = program.exprs[access.operands[0]].type;
    const Operand& key = place.keys[step];
    if (access.op == Op::Field) {
      found = at(found, types.layout(whole).field_offsets[access.value]);
    } else if (access.op == Op::Lookup && adds_key && step + 1 == place.steps.size()) {
      check_key(access.span, key);
      found = call(ABI(devs_map_element), {context, unit.type_info(whole), found, spill(key.value)});
    } else {
      if (to_change && !is_table_row(access))
        call(ABI(devs_unshare), {context, unit.type_info(whole), found});
      found = element_address(access, told_apart(load(whole, found), place.before(step)), key);
    }
  }
  return found;
}

Value* Body::read_place(const Place& place) {
  if (place.steps.empty() && place.root->op == Op::Member)
    return told_apart(load_member(*source.model, surroundings.self, static_cast<std::uint32_t>(place.root->value)),
                      place);
  if (narrow_field(place))
    return builder.CreateSExt(told_apart(load(unit.integer_type(narrow_size), address(place, false)), place), unit.i64);
  return told_apart(load((place.steps.empty() ? place.root : place.steps.back())->type, address(place, false)), place);
}

/// For the last use of a place, whose blocks then have no reference there.
Operand Body::move_out(ir::ExprId id) {
  const ir::TypeId type = program.exprs[id].type;
  const Place place = evaluate_place(id);
  Value* slot = address(place, true);
  Value* value = load(type, slot);
  for_each_block_at(type, slot, [&](ir::TypeId part, Value* block) {
    if (place.root->op == Op::Member)
      call(ABI(devs_take), {context, unit.type_info(part), block});
    else
      store(zero(part), block);
  });
  drop(place.keys);
  return {.value = value, .type = type, .owned = true};
}

void Body::note_change_of(const Place& place) {
  if (place.root->op == Op::Member)
    note_change(*this, *source.model, surroundings.self, static_cast<std::uint32_t>(place.root->value));
}

void Body::generate_assign(const ir::Stmt& stmt) {
  const Place place = evaluate_place(stmt.operands[0]);
  const ir::TypeId type = program.exprs[stmt.operands[0]].type;
  const ir::Expr& assigned = program.exprs[stmt.operands[1]];
  const Place* outer = std::exchange(assigned_, &place);

  if (type == ir::string_type && assigned.op == Op::Add && program.exprs[assigned.operands[0]].op == Op::Current &&
      !may_mutate(program, assigned.operands[1])) {
    // `text += more` hands over the place's own reference, so that the string can grow where it is.
    address(place, false);
    const Operand more{.value = owned(assigned.operands[1]), .type = type, .owned = true};
    Value* slot = address(place, true);
    store(join(load(type, slot), more), slot);
  } else if (Value* value = owned(stmt.operands[1]); place.steps.empty() && place.root->op == Op::Member) {
    Value* old = unit.is_managed(type) ? read_place(place) : nullptr;
    told_apart(store_member(*source.model, surroundings.self, static_cast<std::uint32_t>(place.root->value), value),
               place);
    if (old)
      release(type, old);
  } else {
    Value* slot = address(place, true, !contains_op(program, stmt.operands[1], Op::Current));
    if (unit.is_managed(type))
      release(type, load(type, slot));
    const ir::Field* narrow = narrow_field(place);
    told_apart(builder.CreateStore(narrow ? as_stored(*narrow, value) : value, slot), place);
  }
  note_change_of(place);
  assigned_ = outer;
  drop(place.keys);
}

} // namespace devsc::codegen
