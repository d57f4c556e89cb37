#include "codegen/body.h"
#include "codegen/facts.h"

namespace devsc::codegen {

using ir::StmtKind;

void Body::leave_loop(llvm::BasicBlock* target) {
  release_from(loops_.back().scope);
  jump(target);
}

/// Leaves the builder where the next round begins.
void Body::generate_loop_body(const ir::Block& block, Loop loop) {
  loop.next = new_block();
  loop.scope = open_scope();
  loops_.push_back(loop);
  generate(block);
  loops_.pop_back();
  builder.CreateBr(loop.next);
  builder.SetInsertPoint(loop.next);
}

void Body::generate_while(const ir::Stmt& stmt) {
  if (known_truth(stmt.operands[0]) == false)
    return;
  llvm::BasicBlock *test = new_block(), *round = new_block(), *exit = new_block();
  builder.CreateBr(test);
  builder.SetInsertPoint(test);
  builder.CreateCondBr(condition(stmt.operands[0]), round, exit);
  builder.SetInsertPoint(round);
  generate_loop_body(stmt.body, {.exit = exit});
  builder.CreateBr(test);
  builder.SetInsertPoint(exit);
}

void Body::generate_for_range(const ir::Stmt& stmt) {
  Value* low = scalar(stmt.operands[0]);
  Value* high = scalar(stmt.operands[1]);
  const auto within = stmt.kind == StmtKind::ForUpTo ? llvm::CmpInst::ICMP_SLE : llvm::CmpInst::ICMP_SLT;
  llvm::BasicBlock *before = builder.GetInsertBlock(), *round = new_block(), *exit = new_block();
  builder.CreateCondBr(builder.CreateICmp(within, low, high), round, exit);
  builder.SetInsertPoint(round);
  llvm::PHINode* index = builder.CreatePHI(unit.i64, 2);
  index->addIncoming(low, before);
  store(index, local(stmt.value));
  generate_loop_body(stmt.body, {.exit = exit});
  // An inclusive loop tests before it adds, since `high` may be the greatest int.
  Value* next = builder.CreateNSWAdd(index, number(1));
  index->addIncoming(next, builder.GetInsertBlock());
  builder.CreateCondBr(builder.CreateICmpSLT(stmt.kind == StmtKind::ForUpTo ? index : next, high), round, exit);
  builder.SetInsertPoint(exit);
}

void Body::generate_for_each(ir::StmtId id) {
  const ir::Stmt& stmt = program.stmts[id];
  if (is_known_empty(stmt.operands[0]) || generate_fold(id))
    return;
  const Operand collection = evaluate(stmt.operands[0]);
  const std::size_t scope = open_scope();
  Loop loop{.exit = new_block()};
  // A reference of its own keeps the collection as it was. Nothing can change a bag.
  if (collection.owned ||
      (program.exprs[stmt.operands[0]].op != ir::Op::Bag && !last_uses_.steady_loops.contains(id))) {
    loop.walk = &stmt;
    loop.walked = held_.emplace_back(collection.type, spill(take(collection))).second;
  }
  if (types.kind(collection.type) == ir::TypeKind::List)
    walk_list(stmt, collection, loop);
  else
    walk_keyed(stmt, collection, loop);
  builder.SetInsertPoint(loop.exit);
  close_scope(scope);
}

void Body::walk_list(const ir::Stmt& stmt, const Operand& list, Loop loop) {
  repeat(call(ABI(devs_length), {list.value}), [&](Value* index) {
    Value* entry = call(ABI(devs_entry), {unit.type_info(list.type), list.value, index});
    store(load(local_type(stmt.value), entry), local(stmt.value));
    generate_loop_body(stmt.body, loop);
  });
  builder.CreateBr(loop.exit);
}

/// Finds each entry when its turn comes, so a loop that ends early does not pay for the others.
void Body::walk_keyed(const ir::Stmt& stmt, const Operand& collection, Loop loop) {
  const bool is_map = types.kind(collection.type) == ir::TypeKind::Map;
  Value* info = unit.type_info(collection.type);
  Value* current = variable(unit.pointer);
  const ir::TypeId frontier_type = types.list_of(ir::int_type);
  Value* frontier = is_map ? nullptr : held_.emplace_back(frontier_type, spill(zero(frontier_type))).second;
  const auto first = [&] {
    store(is_map ? call(ABI(devs_map_first), {info, collection.value}) : at(collection.value, sizeof(devs::Block)),
          current);
  };
  repeat(call(ABI(devs_length), {collection.value}), [&](Value* index) {
    const auto next = [&] {
      Value* last = load(unit.pointer, current);
      store(is_map ? call(ABI(devs_map_next), {info, collection.value, last, index})
                   : call(ABI(devs_heap_next), {context, info, collection.value, last, frontier}),
            current);
    };
    branch(truth(index), next, first);
    Value* entry = load(unit.pointer, current);
    store(load(local_type(stmt.value), entry), local(stmt.value));
    if (stmt.second)
      store(load(local_type(*stmt.second), at(entry, types.entry_layout(collection.type).element_offset)),
            local(*stmt.second));
    generate_loop_body(stmt.body, loop);
  });
  builder.CreateBr(loop.exit);
}

/// A block that is sure to leave the loop lets go of its collection first, so that it can change that with no copy, as
/// in `for key in m { m.remove(key); break; }`.
void Body::end_walk_early(const ir::Block& block) {
  if (loops_.empty() || !loops_.back().walk || block.empty())
    return;
  const StmtKind last = program.stmts[block.back()].kind;
  if ((last != StmtKind::Break && last != StmtKind::Return && last != StmtKind::Keep) ||
      contains_statement(program, block, StmtKind::Continue))
    return;
  const Loop& loop = loops_.back();
  for (const std::optional<std::uint32_t> name : {std::optional(loop.walk->value), loop.walk->second})
    if (name && unit.is_managed(local_type(*name)))
      held_.emplace_back(local_type(*name), spill(retain(local_type(*name), load(local_type(*name), local(*name)))));
  const ir::TypeId type = program.exprs[loop.walk->operands[0]].type;
  release(type, load(type, loop.walked));
  store(zero(type), loop.walked);
}

} // namespace devsc::codegen
