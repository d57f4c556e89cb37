#include "codegen/body.h"
#include "random/distribution_table.h"

#include <algorithm>
#include <bit>

namespace devsc::codegen {

using devs::DistKind;
using ir::Op;

namespace {

/// From its kind, result and parameters, if they are constants and good.
std::optional<devs::Distribution> literal_distribution(std::span<Value* const> words) {
  if (!std::ranges::all_of(words, llvm::IsaPred<llvm::ConstantInt>))
    return std::nullopt;
  const auto word = [&](std::size_t index) { return llvm::cast<llvm::ConstantInt>(words[index])->getZExtValue(); };
  devs::Distribution distribution{.kind = static_cast<DistKind>(word(0)),
                                  .result = static_cast<devs::TypeKind>(word(1)),
                                  .a = word(2),
                                  .b = word(3),
                                  .c = word(4)};
  if (devs::complete(distribution))
    return std::nullopt;
  return distribution;
}

const devs::DistributionForm& form_made_by(const ir::Expr& expr) {
  return devs::form_of(static_cast<DistKind>(expr.value));
}

std::optional<std::uint64_t> written_word(const ir::Expr& expr) {
  if (expr.op == Op::Real)
    return std::bit_cast<std::uint64_t>(expr.real);
  return expr.op == Op::Integer ? std::optional<std::uint64_t>(expr.value) : std::nullopt;
}

/// The bytes of a distribution that is written out in literals, and good ones.
std::optional<std::string> written_distribution(const ir::Program& program, const TypeLayouts& types,
                                                const ir::Expr& expr) {
  if (expr.op != Op::MakeDist)
    return std::nullopt;
  const devs::DistributionForm& form = form_made_by(expr);
  devs::Distribution head{.kind = static_cast<DistKind>(expr.value),
                          .result = types.runtime_kind(types[expr.type].element)};
  std::vector<std::uint64_t> words;
  std::vector<double> weights;
  for (std::size_t i = form.is_derived() ? 1 : 0; i < expr.operands.size(); ++i) {
    const ir::Expr& operand = program.exprs[expr.operands[i]];
    for (const ir::ExprId id : operand.op == Op::MakeList ? operand.operands : std::vector{expr.operands[i]}) {
      const std::optional<std::uint64_t> word = written_word(program.exprs[id]);
      if (!word)
        return std::nullopt;
      if (form.slots[i].sort == devs::DistSort::Weights)
        weights.push_back(devs::number_in(types.runtime_kind(program.exprs[id].type), *word));
      else
        words.push_back(*word);
    }
  }
  devs::MadeDistribution made;
  if (form.has_lists()) {
    made = devs::make_from_lists(head.kind, head.result, words, weights);
  } else if (form.is_derived()) {
    const ir::Expr& source = program.exprs[expr.operands[0]];
    const std::optional<std::string> bytes = written_distribution(program, types, source);
    if (!bytes)
      return std::nullopt;
    head.operand = types.runtime_kind(program.exprs[expr.operands[1]].type);
    head.a = words[0];
    made = devs::make_derived(head, types.runtime_kind(types[source.type].element), *bytes);
  } else {
    words.resize(3);
    std::tie(head.a, head.b, head.c) = std::tuple(words[0], words[1], words[2]);
    made = devs::make_from_words(head);
  }
  return made.problem || made.passed_last_tick ? std::nullopt : std::optional(std::move(made.bytes));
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
  return known ? literal_bytes(devs::block_bytes_of(*known)) : nullptr;
}

Value* Body::make_distribution(const ir::Expr& expr) {
  // All the components that are given a literal share it, so that drawing from it never misses the cache.
  if (const std::optional<std::string> bytes = written_distribution(program, types, expr))
    return literal_bytes(*bytes);
  const devs::DistributionForm& form = form_made_by(expr);
  const std::vector<Operand> parameters = evaluate_all(expr.operands);
  if (!form.has_lists() && !form.is_derived()) {
    std::vector<Value*> arguments = distribution_words(expr, parameters);
    if (Value* literal = literal_of(arguments))
      return literal;
    arguments.insert(arguments.begin(), context);
    return call(unit.support(ABI(devs_make_distribution)), arguments);
  }

  const auto kind_of = [&](ir::TypeId type) { return code(types.runtime_kind(type)); };
  std::vector<Value*> arguments{number(expr.value), kind_of(types[expr.type].element)};
  if (form.is_derived()) {
    arguments.insert(arguments.end(),
                     {kind_of(types[parameters[0].type].element), parameters[0].value, kind_of(parameters[1].type),
                      builder.CreateBitCast(parameters[1].value, unit.i64)});
  } else {
    arguments.resize(6, llvm::ConstantPointerNull::get(unit.pointer));
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      const std::size_t place = form.slots[i].sort == devs::DistSort::Samples ? 2 : 4;
      arguments[place] = unit.type_info(parameters[i].type);
      arguments[place + 1] = parameters[i].value;
    }
  }
  Value* made =
      call_at(form.is_derived() ? unit.support(ABI(devs_make_derived)) : unit.support(ABI(devs_make_from_lists)), expr,
              arguments);
  for (const Operand& parameter : parameters)
    drop(parameter);
  return made;
}

Value* Body::draw(const ir::Expr& expr) {
  const auto from_word = [&](Value* word) {
    return expr.type == ir::real_type ? builder.CreateBitCast(word, builder.getDoubleTy())
                                      : builder.CreateZExtOrTrunc(word, unit.llvm_type(expr.type));
  };
  const ir::Expr& made = program.exprs[expr.operands[0]];
  const auto kind = static_cast<DistKind>(made.value);
  if (made.op != Op::MakeDist || form_made_by(made).is_derived() ||
      (form_made_by(made).has_lists() && (kind != DistKind::Empirical || written_distribution(program, types, made)))) {
    const Operand distribution = evaluate(expr.operands[0]);
    Value* word = call(ABI(devs_draw), {context, surroundings.stream, unit.site(expr.span), distribution.value});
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
  if (kind == DistKind::Empirical) {
    Value* word =
        call(ABI(devs_draw_sample), {context, surroundings.stream, site, unit.type_info(parameters[0].type), first});
    drop(parameters[0]);
    return from_word(word);
  }
  std::vector<Value*> arguments = distribution_words(made, parameters);
  if (Value* checked_already = literal_of(arguments))
    return from_word(call(ABI(devs_draw), {context, surroundings.stream, site, checked_already}));
  arguments.insert(arguments.begin(), {context, surroundings.stream});
  return from_word(call(unit.support(ABI(devs_draw_from)), arguments));
}

} // namespace devsc::codegen
