#include "codegen/body.h"
#include "codegen/debug_info.h"

namespace devsc::codegen {

using ir::StmtKind;

void Body::generate(const ir::Block& block) {
  const llvm::DebugLoc outer = builder.getCurrentDebugLocation();
  const std::size_t scope = open_scope();
  end_walk_early(block);
  generate_all(block);
  close_scope(scope);
  builder.SetCurrentDebugLocation(outer); // or the jumps after the block would pass for its last line
}

void Body::generate_all(const ir::Block& block) {
  for (const ir::StmtId id : block)
    generate(id);
}

void Body::release_from(std::size_t scope) {
  for (const auto& [type, address] : std::span(held_).subspan(scope))
    release(type, load(type, address));
}

void Body::close_scope(std::size_t scope) {
  release_from(scope);
  held_.resize(scope);
}

void Body::release_early(ir::StmtId before) {
  const auto found = last_uses_.releases.find(before);
  if (found == last_uses_.releases.end())
    return;
  for (const Access& access : found->second) {
    ir::TypeId type = local_type(access.root.index);
    Value* slot = local(access.root.index);
    if (std::ranges::find(held_, std::pair(type, slot)) == held_.end()) // it is out of scope
      continue;
    for (const Access::Step& field : access.steps) {
      slot = at(slot, types.layout(type).field_offsets[field.numbers[0]]);
      type = types[type].fields[field.numbers[0]].type;
    }
    release(type, load(type, slot));
    store(zero(type), slot);
  }
}

void Body::generate(ir::StmtId id) {
  const ir::Stmt& stmt = program.stmts[id];
  if (function.getSubprogram())
    builder.SetCurrentDebugLocation(unit.debug->location(function, stmt.span));
  release_early(id);
  switch (stmt.kind) {
  case StmtKind::Evaluate:
    return drop(evaluate(stmt.operands[0]));
  case StmtKind::Declare:
    store(owned(stmt.operands[0]), local(stmt.value));
    if (unit.is_managed(local_type(stmt.value)))
      held_.emplace_back(local_type(stmt.value), local(stmt.value));
    return;
  case StmtKind::Assign:
    return generate_assign(stmt);
  case StmtKind::If:
    if (const std::optional<bool> truth = known_truth(stmt.operands[0]))
      return generate(*truth ? stmt.body : stmt.otherwise);
    return branch(condition(stmt.operands[0]), [&] { generate(stmt.body); }, [&] { generate(stmt.otherwise); });
  case StmtKind::While:
    return generate_while(stmt);
  case StmtKind::ForBelow:
  case StmtKind::ForUpTo:
    return generate_for_range(stmt);
  case StmtKind::ForEach:
    return generate_for_each(id);
  case StmtKind::Break:
  case StmtKind::Continue:
    return leave_loop(stmt.kind == StmtKind::Break ? loops_.back().exit : loops_.back().next);
  case StmtKind::Return: {
    Value* result = stmt.operands.empty() ? nullptr : owned(stmt.operands[0]);
    return return_from_function(source.result == ir::signal_type ? nullptr : result);
  }
  case StmtKind::Keep:
    return return_from_function(builder.getTrue());
  case StmtKind::Print:
    return generate_print(stmt);
  case StmtKind::Illegal:
    call(ABI(devs_illegal), {unit.site(stmt.span), evaluate(stmt.operands[0]).value});
    return end_trail();
  case StmtKind::Stop:
    call(ABI(devs_stop), {context});
    return;
  case StmtKind::Require:
    return fail_if(builder.CreateNot(condition(stmt.operands[0])), unit.site(stmt.span), devs::Rule::Requires);
  case StmtKind::Emit:
    return generate_emit(stmt);
  case StmtKind::SetElapsed:
    return store(scalar(stmt.operands[0]), first_elapsed_);
  case StmtKind::Record:
    return generate_record(stmt);
  case StmtKind::Assume:
    return;
  case StmtKind::Act:
  case StmtKind::SizePort:
  case StmtKind::SetBound:
  case StmtKind::Component:
  case StmtKind::Couple:
  case StmtKind::CoupleEach:
  case StmtKind::New:
  case StmtKind::Select:
  case StmtKind::Invariant:
  case StmtKind::Watch:
    return generate_structure(stmt);
  }
}

void Body::generate_print(const ir::Stmt& stmt) {
  Value* line = zero(ir::string_type);
  for (const ir::ExprId& id : stmt.operands) {
    if (&id != stmt.operands.data())
      line = join(line, {.value = literal_bytes(" "), .type = ir::string_type});
    line = join(line, {.value = text_of(evaluate(id)), .type = ir::string_type, .owned = true});
  }
  call(ABI(devs_print), {context, line});
  release(ir::string_type, line);
}

} // namespace devsc::codegen
