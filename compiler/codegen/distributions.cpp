#include "codegen/body.h"
#include "devs/distribution_kind.h"
#include "random/distribution.h"

#include <algorithm>

namespace devsc::codegen {

using devs::DistKind;
using ir::Op;

namespace {

/// From its kind, result and parameters, if they are constants and good.
std::optional<devs::Distribution> literal_distribution(std::span<Value* const> words) {
  if (!std::ranges::all_of(words, llvm::IsaPred<llvm::ConstantInt>))
    return std::nullopt;
  const auto word = [&](std::size_t index) { return llvm::cast<llvm::ConstantInt>(words[index])->getZExtValue(); };
  const devs::Distribution distribution{.kind = static_cast<DistKind>(word(0)),
                                        .result = static_cast<devs::TypeKind>(word(1)),
                                        .a = word(2),
                                        .b = word(3),
                                        .c = word(4)};
  if (devs::parameter_problem(distribution))
    return std::nullopt;
  return distribution;
}

} // namespace

/// The site, kind, result and three parameters, as the runtime takes them.
std::vector<Value*> Body::distribution_words(const ir::Expr& expr, std::span<const Operand> parameters) {
  std::vector<Value*> words{unit.site(expr.span), number(expr.value),
                            code(types.runtime_kind(types[expr.type].element))};
  for (std::size_t index = 0; index < 3; ++index) {
    Value* parameter = index < parameters.size() ? parameters[index].value : number(0);
    words.push_back(parameter->getType()->isIntegerTy() ? parameter : builder.CreateBitCast(parameter, unit.i64));
  }
  return words;
}

/// Null unless the `distribution_words` are constants, and good ones.
Value* Body::literal_of(std::span<Value* const> words) {
  const auto known = literal_distribution(words.subspan(1));
  if (known && known->kind == DistKind::Constant && known->a == 0) // which has no block
    return llvm::ConstantPointerNull::get(unit.pointer);
  return known ? literal_bytes({reinterpret_cast<const char*>(&*known), sizeof *known}) : nullptr;
}

Value* Body::make_distribution(const ir::Expr& expr) {
  if (static_cast<DistKind>(expr.value) != DistKind::Discrete) {
    std::vector<Value*> arguments = distribution_words(expr, evaluate_all(expr.operands));
    // All the components that are given a literal share it, so that drawing from it never misses the cache.
    if (Value* literal = literal_of(arguments))
      return literal;
    arguments.insert(arguments.begin(), context);
    return call(unit.support(ABI(devs_make_distribution)), arguments);
  }
  // Weights that are written out are summed once, here, and not for every draw.
  const ir::Expr& list = program.exprs[expr.operands[0]];
  std::vector<double> literals;
  for (const ir::ExprId id : list.operands)
    if (const ir::Expr& weight = program.exprs[id]; weight.op == Op::Real || weight.op == Op::Integer)
      literals.push_back(weight.op == Op::Real ? weight.real : static_cast<double>(weight.value));
  if (list.op == Op::MakeList && literals.size() == list.operands.size() && !devs::weights_problem(literals))
    return literal_bytes(devs::discrete_bytes(literals));

  const Operand weights = evaluate(expr.operands[0]);
  Value* made = checked(ABI(devs_make_discrete), expr, {unit.type_info(weights.type), weights.value});
  drop(weights);
  return made;
}

Value* Body::draw(const ir::Expr& expr) {
  const auto from_word = [&](Value* word) {
    return expr.type == ir::real_type ? builder.CreateBitCast(word, builder.getDoubleTy())
                                      : builder.CreateZExtOrTrunc(word, unit.llvm_type(expr.type));
  };
  const ir::Expr& made = program.exprs[expr.operands[0]];
  const auto kind = static_cast<DistKind>(made.value);
  if (made.op != Op::MakeDist || kind == DistKind::Discrete) {
    const Operand distribution = evaluate(expr.operands[0]);
    Value* word = call(ABI(devs_draw), {context, surroundings.stream, distribution.value});
    drop(distribution);
    return from_word(word);
  }

  // A distribution that is written where it is drawn from is never made.
  const std::vector<Operand> parameters = evaluate_all(made.operands);
  Value* first = parameters[0].value;
  Value* site = unit.site(made.span);
  if (kind == DistKind::Constant)
    return first;
  if (kind == DistKind::Exponential && expr.type == ir::time_type)
    return call(ABI(devs_draw_exponential_time), {context, surroundings.stream, site, first});
  if (kind == DistKind::UniformInt)
    return call(ABI(devs_draw_uniform_int), {context, surroundings.stream, site, first, parameters[1].value});
  if (kind == DistKind::Bernoulli)
    return boolean(call(ABI(devs_draw_bernoulli), {context, surroundings.stream, site, first}));
  std::vector<Value*> arguments = distribution_words(made, parameters);
  if (Value* checked_already = literal_of(arguments))
    return from_word(call(ABI(devs_draw), {context, surroundings.stream, checked_already}));
  arguments.insert(arguments.begin(), {context, surroundings.stream});
  return from_word(call(unit.support(ABI(devs_draw_from)), arguments));
}

} // namespace devsc::codegen
