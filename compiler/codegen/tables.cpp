// What optimised code takes for granted of a scheduler's fields; see stdlib/detail/scheduler.devs.

#include "codegen/body.h"

#include <llvm/IR/MDBuilder.h>

namespace devsc::codegen {

using ir::Op;

const ir::Field* Body::narrow_field(const Place& place) const {
  if (place.steps.empty() || place.steps.back()->op != Op::Field)
    return nullptr;
  const ir::Expr& step = *place.steps.back();
  const ir::Field& field = types[program.exprs[step.operands[0]].type].fields[step.value];
  return field.is_narrow ? &field : nullptr;
}

Value* Body::as_stored(const ir::Field& field, Value* value) {
  return field.is_narrow ? builder.CreateTrunc(value, unit.integer_type(narrow_size)) : value;
}

/// Whether it is a hidden member, or a row of one, or a field of those.
bool Body::is_in_scheduler(const ir::Expr& expr) const {
  if (expr.op == Op::Field || expr.op == Op::Index)
    return is_in_scheduler(program.exprs[expr.operands[0]]);
  return trusts_scheduler() && expr.op == Op::Member && model().atomic()->members[expr.value].is_hidden;
}

/// Tells LLVM which other loads and stores cannot touch the place, so that it need not find a table again after each
/// change of a row. The types hang from those that Clang gives the runtime's code, which reaches into a table only
/// for the pointers that it holds, and with `memcpy`.
Value* Body::told_apart(Value* access, const Place& place) {
  const ir::Expr& whole = place.steps.empty() ? *place.root : *place.steps.back();
  if (!is_in_scheduler(whole))
    return access;
  llvm::MDBuilder metadata(unit.context);
  llvm::MDNode* const bytes =
      metadata.createTBAAScalarTypeNode("omnipotent char", metadata.createTBAARoot("Simple C++ TBAA"));
  llvm::MDNode* type = metadata.createTBAAScalarTypeNode("member " + std::to_string(place.root->value), bytes);
  for (const ir::Expr* step : place.steps)
    type = step->op == Op::Index
               ? metadata.createTBAAScalarTypeNode("row " + std::to_string(ir::index_of(step->type)), bytes)
               : metadata.createTBAAScalarTypeNode("field " + std::to_string(step->value), type);
  if (unit.is_managed(whole.type))
    type = types.kind(whole.type) == ir::TypeKind::Struct ? bytes
                                                          : metadata.createTBAAScalarTypeNode("any pointer", bytes);
  llvm::cast<llvm::Instruction>(access)->setMetadata(llvm::LLVMContext::MD_tbaa,
                                                     metadata.createTBAAStructTagNode(type, type, 0));
  return access;
}

} // namespace devsc::codegen
