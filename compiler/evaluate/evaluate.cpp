#include "evaluate/evaluate.h"

#include "evaluate/distribution.h"
#include "evaluate/machine.h"
#include "evaluate/transition.h"
#include "evaluate/variants.h"

#include <utility>

namespace devsc::evaluate {

Result evaluate(const ir::Program& program, ir::ExprId expr, const Limits& limits) {
  try {
    Machine machine(program, limits);
    Value value = machine.evaluate(expr);
    // Shared parts can make a value far larger than the work that built it.
    machine.weigh(value, program.exprs[expr].span);
    return value;
  } catch (const Abort& abort) {
    return std::visit([](const auto& why) { return Result(why); }, abort.why);
  }
}

ir::ExprId to_literal(ir::Program& program, const Value& value, ir::TypeId type, source::Span span) {
  ir::Expr literal{.op = ir::Op::Integer, .type = type, .span = span};
  const ir::Type& shape = program.types[type];
  if (value.is_integer()) {
    literal.value = value.integer();
  } else if (value.is_real()) {
    literal.op = ir::Op::Real;
    literal.real = value.real();
  } else if (value.is_text()) {
    literal.op = ir::Op::String;
    literal.text = value.text();
  } else if (shape.kind == ir::TypeKind::Dist) {
    return distribution_literal(program, value, type, span);
  } else {
    const bool as_list = shape.kind == ir::TypeKind::List || value.items().empty();
    literal.op = as_list ? ir::Op::MakeList : ir::Op::MakeMap;
    if (shape.kind == ir::TypeKind::Struct)
      literal.op = ir::Op::MakeStruct;
    for (std::size_t i = 0; i < value.items().size(); ++i)
      literal.operands.push_back(
          shape.kind != ir::TypeKind::Struct || is_in_use(shape.fields[i], value.items())
              ? to_literal(program, value.items()[i], item_type(shape, i), span)
              : program.exprs.add({.op = ir::Op::Blank, .type = item_type(shape, i), .span = span}));
  }
  return program.exprs.add(std::move(literal));
}

std::optional<Fault> fault_at_start(const ir::Program& program, ir::ModelId model, const Limits& limits) {
  try {
    Machine machine(program, limits);
    start(machine, program.models[model], {});
  } catch (const Abort& abort) {
    if (const auto* fault = std::get_if<Fault>(&abort.why))
      return *fault;
  }
  return std::nullopt;
}

} // namespace devsc::evaluate
