#include "codegen/body.h"

namespace devsc::codegen {

/// Drops the operand.
Value* Body::text_of(const Operand& operand) {
  if (operand.type == ir::string_type)
    return take(operand);
  Value* text = call(ABI(devs_text), {context, unit.type_info(operand.type), spill(operand.value)});
  drop(operand);
  return text;
}

/// Drops the second.
Value* Body::join(Value* owned_first, const Operand& second) {
  Value* joined = call(ABI(devs_join), {context, unit.type_info(ir::string_type), owned_first, second.value});
  drop(second);
  return joined;
}

Value* Body::parse(const ir::Expr& expr) {
  const Operand text = evaluate(expr.operands[0]);
  const ir::TypeId held = types[expr.type].fields[ir::held_field].type;
  const std::vector<std::uint32_t>& offsets = types.layout(expr.type).field_offsets;
  Value* result = spill(zero(expr.type));
  Value* is_read =
      call(ABI(devs_parse), {context, unit.type_info(held), text.value, at(result, offsets[ir::held_field])});
  store(boolean(is_read), at(result, offsets[ir::tag_field]));
  drop(text);
  return load(expr.type, result);
}

} // namespace devsc::codegen
