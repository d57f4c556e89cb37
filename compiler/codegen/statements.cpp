#include "codegen/body.h"
#include "codegen/debug_info.h"

namespace devsc::codegen {

using ir::StmtKind;

void Body::lower(const ir::Block& block) {
  const std::size_t scope = open_scope();
  lower_all(block);
  close_scope(scope);
}

void Body::lower_all(const ir::Block& block) {
  for (const ir::StmtId id : block)
    lower(id);
}

void Body::release_from(std::size_t scope) {
  for (const auto& [type, address] : std::span(held_).subspan(scope))
    release(type, load(type, address));
}

void Body::close_scope(std::size_t scope) {
  release_from(scope);
  held_.resize(scope);
}

void Body::lower(ir::StmtId id) {
  const ir::Stmt& stmt = program.stmts[id];
  if (function.getSubprogram())
    builder.SetCurrentDebugLocation(unit.debug->location(function, stmt.span));
  switch (stmt.kind) {
  case StmtKind::Evaluate:
    return drop(evaluate(stmt.operands[0]));
  case StmtKind::Declare:
    store(owned(stmt.operands[0]), local(stmt.value));
    if (unit.is_managed(local_type(stmt.value)))
      held_.emplace_back(local_type(stmt.value), local(stmt.value));
    return;
  case StmtKind::Assign:
    return lower_assign(stmt);
  case StmtKind::If:
    return branch(condition(stmt.operands[0]), [&] { lower(stmt.body); }, [&] { lower(stmt.otherwise); });
  case StmtKind::While:
    return lower_while(stmt);
  case StmtKind::ForBelow:
  case StmtKind::ForUpTo:
    return lower_for_range(stmt);
  case StmtKind::ForEach:
    return lower_for_each(id);
  case StmtKind::Break:
  case StmtKind::Continue:
    release_from(loops_.back().scope);
    return jump(stmt.kind == StmtKind::Break ? loops_.back().exit : loops_.back().next);
  case StmtKind::Return: {
    Value* result = stmt.operands.empty() ? nullptr : owned(stmt.operands[0]);
    return return_from_function(source.result == ir::signal_type ? nullptr : result);
  }
  case StmtKind::Keep:
    return return_from_function(builder.getTrue());
  case StmtKind::Print:
    return lower_print(stmt);
  case StmtKind::Illegal:
    call("devs_illegal", {unit.site(stmt.span), evaluate(stmt.operands[0]).value});
    return end_path();
  case StmtKind::Stop:
    call("devs_stop", {context});
    return;
  case StmtKind::Require:
    return fail_if(builder.CreateNot(condition(stmt.operands[0])), unit.site(stmt.span), devs::Rule::Requires);
  case StmtKind::Emit:
    return lower_emit(stmt);
  case StmtKind::SetElapsed:
    return store(scalar(stmt.operands[0]), first_elapsed_);
  case StmtKind::Record:
    return lower_record(stmt);
  case StmtKind::SizePort:
  case StmtKind::Component:
  case StmtKind::Couple:
  case StmtKind::Select:
  case StmtKind::Invariant:
    return lower_structure(stmt);
  }
}

/// Leaves the builder where the next round begins.
void Body::lower_loop_body(const ir::Block& block, llvm::BasicBlock* exit) {
  llvm::BasicBlock* next = new_block();
  loops_.push_back({.next = next, .exit = exit, .scope = open_scope()});
  lower(block);
  loops_.pop_back();
  builder.CreateBr(next);
  builder.SetInsertPoint(next);
}

void Body::lower_while(const ir::Stmt& stmt) {
  llvm::BasicBlock *test = new_block(), *round = new_block(), *exit = new_block();
  builder.CreateBr(test);
  builder.SetInsertPoint(test);
  builder.CreateCondBr(condition(stmt.operands[0]), round, exit);
  builder.SetInsertPoint(round);
  lower_loop_body(stmt.body, exit);
  builder.CreateBr(test);
  builder.SetInsertPoint(exit);
}

void Body::lower_for_range(const ir::Stmt& stmt) {
  Value* low = scalar(stmt.operands[0]);
  Value* high = scalar(stmt.operands[1]);
  const auto within = stmt.kind == StmtKind::ForUpTo ? llvm::CmpInst::ICMP_SLE : llvm::CmpInst::ICMP_SLT;
  llvm::BasicBlock *before = builder.GetInsertBlock(), *round = new_block(), *exit = new_block();
  builder.CreateCondBr(builder.CreateICmp(within, low, high), round, exit);
  builder.SetInsertPoint(round);
  llvm::PHINode* index = builder.CreatePHI(unit.i64, 2);
  index->addIncoming(low, before);
  store(index, local(stmt.value));
  lower_loop_body(stmt.body, exit);
  // An inclusive loop tests before it adds, since `high` may be the greatest int.
  Value* next = builder.CreateNSWAdd(index, number(1));
  index->addIncoming(next, builder.GetInsertBlock());
  builder.CreateCondBr(builder.CreateICmpSLT(stmt.kind == StmtKind::ForUpTo ? index : next, high), round, exit);
  builder.SetInsertPoint(exit);
}

void Body::lower_for_each(ir::StmtId id) {
  if (lower_fold(id))
    return;
  const ir::Stmt& stmt = program.stmts[id];
  Operand collection = evaluate(stmt.operands[0]);
  Value* info = unit.type_info(collection.type);
  const bool is_list = types.kind(collection.type) == ir::TypeKind::List;
  if (!is_list) {
    Value* in_order = call("devs_in_order", {context, info, collection.value});
    drop(collection);
    collection = {.value = in_order, .type = collection.type, .owned = true};
  }
  // A reference of its own keeps the collection as it was. Nothing can change a bag.
  const std::size_t scope = open_scope();
  if (collection.owned || program.exprs[stmt.operands[0]].op != ir::Op::Bag)
    held_.emplace_back(collection.type, spill(take(collection)));

  llvm::BasicBlock* exit = new_block();
  repeat(call("devs_length", {collection.value}), [&](Value* index) {
    Value* entry = call("devs_entry", {info, collection.value, index});
    store(load(local_type(stmt.value), entry), local(stmt.value));
    if (stmt.second)
      store(load(local_type(*stmt.second), at(entry, types.entry_layout(collection.type).element_offset)),
            local(*stmt.second));
    lower_loop_body(stmt.body, exit);
  });
  builder.CreateBr(exit);
  builder.SetInsertPoint(exit);
  close_scope(scope);
}

void Body::lower_print(const ir::Stmt& stmt) {
  Value* line = zero(ir::string_type);
  for (const ir::ExprId& id : stmt.operands) {
    if (&id != stmt.operands.data())
      line = join(line, {.value = literal_bytes(" "), .type = ir::string_type});
    line = join(line, {.value = text_of(evaluate(id)), .type = ir::string_type, .owned = true});
  }
  call("devs_print", {context, line});
  release(ir::string_type, line);
}

} // namespace devsc::codegen
