#include "codegen/parts.h"

#include "devs/splitter.h"
#include "ir/footprint.h"
#include "ir/walk.h"

#include <algorithm>
#include <utility>

namespace devsc::codegen {

Value* vertex(Frame& frame, std::uint32_t kind, Value* number) {
  return frame.builder.CreateOr(frame.widen(number), devs::vertex_of(kind, 0));
}

Value* record_vertex(Frame& frame, ir::ModelId model, Value* number) {
  return vertex(frame, devs::RecordVertex + frame.unit.plan.model_numbers.at(model), number);
}

void when_claimed(Frame& frame, Value* vertex, Frame::Action work, Frame::Action otherwise) {
  if (!frame.unit.may_split())
    return work();
  const auto claimed = [&] {
    const Sending outer = std::exchange(frame.sending, Sending::Deliver);
    work();
    frame.sending = outer;
    frame.call(ABI(devs_end_claim), {frame.context});
  };
  frame.branch(frame.call(ABI(devs_claim), {frame.context, vertex}), claimed, otherwise);
}

void when_claimed_on_entry(Frame& frame, Value* vertex, Frame::Action work, Frame::Action otherwise) {
  if (frame.sending == Sending::Enter)
    when_claimed(frame, vertex, work, otherwise);
  else
    work();
}

void when_surveyed(Frame& frame, Frame::Action survey) {
  if (frame.unit.may_split())
    frame.when(frame.call(ABI(devs_is_surveyed), {frame.context}), survey);
}

llvm::Constant* split_obstacle(Unit& unit) {
  const ir::Program& program = unit.program;
  llvm::Constant* found = nullptr;
  const auto prints = [&](ir::ExprId expr) {
    return ir::footprint(program, expr).statements.contains(ir::StmtKind::Print);
  };
  const ir::Visitor visitor{.on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) {
    const bool is_observer = stmt.kind == ir::StmtKind::Invariant || stmt.kind == ir::StmtKind::Watch;
    if (!found && stmt.kind == ir::StmtKind::Stop)
      found = unit.site(stmt.span, "`stop()` would end every part at once");
    else if (!found && is_observer && std::ranges::any_of(stmt.operands, prints))
      found = unit.site(stmt.span, "this prints whenever it is evaluated");
  }};
  for (const ir::FunctionId function : unit.plan.functions)
    ir::walk(program, program.functions[function].body, visitor);
  return found;
}

llvm::Constant* splitter_function(Unit& unit) {
  return llvm::cast<llvm::Constant>(unit.module.getOrInsertFunction(ABI(devs_splitter).name, unit.pointer).getCallee());
}

} // namespace devsc::codegen
