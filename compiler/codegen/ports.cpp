#include "codegen/body.h"
#include "codegen/held_messages.h"
#include "codegen/routing.h"
#include "codegen/statistics.h"

namespace devsc::codegen {

Value* Body::array_offset(const ir::Expr& index_expr, Value* index, std::string_view name, std::uint32_t size_member) {
  Value* size = load_member(*source.model, surroundings.self, size_member);
  return call(ABI(devs_array_offset), {context, array_site(unit, index_expr.span, name), index, number(0), size});
}

Operand Body::read_bag(const ir::Expr& expr) {
  const ir::Port& port = model().inputs[expr.value];
  const Inbox& inbox = record_layout().inboxes[expr.value];
  Value* bag = load(inbox.list, at(surroundings.self, inbox.list_offset));
  if (!port.is_array)
    return {.value = bag, .type = expr.type};
  Value* index = array_offset(expr, scalar(expr.operands[0]), port.name, port.size_member);
  return {.value = call(ABI(devs_bag_at), {context, unit.type_info(inbox.list), bag, unit.type_info(expr.type), index}),
          .type = expr.type,
          .owned = true};
}

/// Null unless it is a bag that was only counted.
Value* Body::folded_length(const ir::Expr& collection) {
  if (collection.op != ir::Op::Bag)
    return nullptr;
  const Inbox& inbox = record_layout().inboxes[collection.value];
  return inbox.form == Inbox::Form::Folded ? widen(load(unit.i32, at(surroundings.self, inbox.count_offset))) : nullptr;
}

/// False unless the loop was done as the messages arrived.
bool Body::generate_fold(ir::StmtId loop) {
  const ir::Expr& collection = program.exprs[program.stmts[loop].operands[0]];
  if (collection.op != ir::Op::Bag)
    return false;
  const Inbox& inbox = record_layout().inboxes[collection.value];
  if (!inbox.fold)
    return false;
  Value* sum = load(inbox.fold->is_narrow ? unit.i32 : unit.i64, at(surroundings.self, inbox.sum_offset));
  Value* total = local(inbox.fold->total);
  store(builder.CreateNSWAdd(load(unit.i64, total), builder.CreateSExt(sum, unit.i64)), total);
  return true;
}

void Body::generate_emit(const ir::Stmt& stmt) {
  const ir::Port& port = model().outputs[stmt.value];
  const std::vector<Operand> operands = evaluate_all(stmt.operands);
  Value* index = port.is_array ? operands[0].value : number(0);
  Value* message = port.type == ir::signal_type ? zero(port.type) : operands.back().value;
  Value* routes = load(unit.i32, at(surroundings.self, record_layout().route_offsets[stmt.value]));
  if (port.is_array)
    routes = call(ABI(devs_element_routes), {context, array_site(unit, stmt.span, port.name), routes, index});

  const PortRef from{.model = *source.model, .is_output = true, .port = stmt.value};
  llvm::BasicBlock* after = new_block();
  when_intercepted(*this, [&] {
    when(call(ABI(devs_intercept), {context, code(stmt.value), index, routes, spill(message)}), [&] { jump(after); });
  });
  send(*this, from, surroundings.outbox, routes, message);
  builder.CreateBr(after);
  builder.SetInsertPoint(after);
  drop(operands);
  // A direct step that is refused is taken again, so it does not go on with a loop.
  if (sending == Sending::Hold && !loops_.empty() && !unit.plan.routes.kinds_from(from).empty())
    when(HeldMessages(*this, surroundings.outbox).is_refused(), [&] { leave_loop(loops_.back().exit); }, Odds::Rare);
}

void Body::generate_record(const ir::Stmt& stmt) {
  const ir::Tally& tally = model().atomic()->tallies[stmt.value];
  const std::vector<Operand> operands = evaluate_all(stmt.operands);
  Value* index = tally.is_array
                     ? array_offset(program.exprs[stmt.operands[0]], operands[0].value, tally.name, tally.size_member)
                     : number(0);
  record_sample(*this, *source.model, surroundings.self, stmt.value, index, operands.back().type,
                operands.back().value);
}

} // namespace devsc::codegen
