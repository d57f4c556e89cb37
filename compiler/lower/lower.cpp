#include "lower/lower.h"

#include "ir/verify.h"
#include "ir/walk.h"
#include "lower/kept_sums.h"
#include "lower/lists.h"
#include "lower/processes/processes.h"
#include "lower/variants.h"

#include <stdexcept>

namespace devsc::lower {
namespace {

ExprId clamp(const Builder& builder, const ir::Expr& expr) {
  ir::Block code;
  const Builder::Local value = builder.declare(code, expr.operands[0]);
  const Builder::Local low = builder.declare(code, expr.operands[1]);
  const Builder::Local high = builder.declare(code, expr.operands[2]);
  code.push_back(builder.illegal_unless(builder.test(Op::LessEqual, low, high), "`clamp` needs lo <= hi"));
  return builder.after(std::move(code),
                       builder.make(Op::Min, expr.type, {builder.make(Op::Max, expr.type, {value, low}), high}));
}

ExprId replacement(const Builder& builder, ExprId id) {
  const ir::Expr& expr = builder.program.exprs[id];
  switch (ir::as<ir::Sugar>(expr.op)) {
  case ir::Sugar::MakeVariant:
    return make_variant(builder, expr.type, expr.value, expr.operands);
  case ir::Sugar::Fallback:
    return fallback(builder, expr);
  case ir::Sugar::Get:
    return get(builder, expr);
  case ir::Sugar::Comprehension:
    return comprehension(builder, id);
  case ir::Sugar::Sum:
    return sum(builder, expr);
  case ir::Sugar::Least:
  case ir::Sugar::Greatest:
    return extreme(builder, expr);
  case ir::Sugar::Sorted:
    return sorted(builder, expr);
  case ir::Sugar::Slice:
    return slice(builder, expr);
  case ir::Sugar::Clamp:
    return clamp(builder, expr);
  case ir::Sugar::ResourceCount:
  case ir::Sugar::ChosenResource: // these wait for their model's scheduler
    break;
  }
  return id;
}

/// A walk tells of an expression before it looks at the parts, so it goes on into those of the replacement.
ir::Visitor replacer(ir::Program& program, ir::Function& function) {
  return {.on_expr = [&](ExprId id, const ir::Expr& expr) {
    if (ir::group_of(expr.op) != ir::Group::Sugar)
      return;
    if (const ExprId made = replacement(Builder(program, function, expr.span), id); made != id)
      program.exprs[id] = std::move(program.exprs[made]);
  }};
}

std::vector<ir::Move> turn_of(ir::Confluence confluence) {
  using enum ir::Move::Transition;
  using enum ir::Move::When;
  switch (confluence) {
  case ir::Confluence::InternalFirst:
    return {{Internal, Imminent}, {External, HasInput}};
  case ir::Confluence::ExternalFirst:
    return {{External, HasInput}, {Internal, Imminent}};
  case ir::Confluence::ExternalCancels:
    return {{External, HasInput}, {Internal, StillDue}};
  case ir::Confluence::Block:
    break;
  }
  return {{Confluent, Both}, {External, OnlyInput}, {Internal, OnlyImminent}};
}

} // namespace

void lower(ir::Program& program) {
  for (const ir::Model& model : program.models)
    if (const ir::Coupled* coupled = model.coupled())
      keep_sums(program, program.functions[coupled->body]);
  for (std::uint32_t index = 0; index < program.functions.size(); ++index)
    lower(program, program.functions[ir::FunctionId{index}]);
  for (std::uint32_t index = 0; index < program.models.size(); ++index) {
    auto* atomic = std::get_if<ir::Atomic>(&program.models[ir::ModelId{index}].kind);
    if (atomic && atomic->processes)
      lower_processes(program, ir::ModelId{index});
    else if (atomic)
      atomic->turn = turn_of(atomic->confluence);
  }
  if (const std::vector<std::string> problems = ir::verify(program); !problems.empty())
    throw std::logic_error("the compiler has made code that is not sound, " + problems.front());
}

void lower(ir::Program& program, ir::Function& function) {
  ir::walk(program, function.body, replacer(program, function));
}

void lower(ir::Program& program, ir::Function& function, ExprId expr) {
  ir::walk(program, expr, replacer(program, function));
}

} // namespace devsc::lower
