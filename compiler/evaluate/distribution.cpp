#include "evaluate/distribution.h"

#include "evaluate/evaluate.h"
#include "evaluate/scalar.h"
#include "random/distribution_table.h"

#include <array>
#include <bit>

namespace devsc::evaluate {
namespace {

using devs::DistSort;

std::uint64_t word_of(const Value& value) {
  return value.is_real() ? std::bit_cast<std::uint64_t>(value.real()) : value.integer();
}

Value value_of_word(bool is_real, std::uint64_t word) {
  return is_real ? Value::of_real(std::bit_cast<double>(word)) : Value::of_integer(static_cast<std::int64_t>(word));
}

Value value_of_block(std::string bytes) { return Value::of_items({Value::of_text(std::move(bytes))}); }

ir::TypeId scalar_type(devs::TypeKind kind) {
  if (kind == devs::TypeKind::Bool || kind == devs::TypeKind::Int)
    return kind == devs::TypeKind::Bool ? ir::bool_type : ir::int_type;
  return kind == devs::TypeKind::Real ? ir::real_type : ir::time_type;
}

devs::MadeDistribution made_by(const ir::Program& program, const ir::Expr& expr, std::span<const Value> operands) {
  const ir::Types& types = program.types;
  devs::Distribution head{.kind = static_cast<devs::DistKind>(expr.value),
                          .result = scalar_kind(types, types[expr.type].element)};
  const devs::DistributionForm& form = devs::form_of(head.kind);
  if (form.is_derived()) {
    head.operand = scalar_kind(types, program.exprs[expr.operands[1]].type);
    head.a = word_of(operands[1]);
    return devs::make_derived(head, scalar_kind(types, types[program.exprs[expr.operands[0]].type].element),
                              block_bytes(operands[0]));
  }
  if (!form.has_lists()) {
    const std::array words{&head.a, &head.b, &head.c};
    for (std::size_t i = 0; i < operands.size(); ++i)
      *words.at(i) = word_of(operands[i]);
    return devs::make_from_words(head);
  }
  std::vector<std::uint64_t> samples;
  std::vector<double> weights;
  for (std::size_t i = 0; i < operands.size(); ++i)
    for (const Value& item : operands[i].items())
      if (form.slots[i].sort == DistSort::Samples)
        samples.push_back(word_of(item));
      else
        weights.push_back(item.is_real() ? item.real() : static_cast<double>(item.integer()));
  return devs::make_from_lists(head.kind, head.result, samples, weights);
}

ir::ExprId literal_of(ir::Program& program, const devs::Distribution& distribution, source::Span span) {
  const auto holding = [&](ir::TypeKind kind, devs::TypeKind element) {
    return program.types.intern({.kind = kind, .element = scalar_type(element)});
  };
  const auto scalar = [&](devs::TypeKind kind, std::uint64_t word) {
    return to_literal(program, value_of_word(kind == devs::TypeKind::Real, word), scalar_type(kind), span);
  };
  const auto list = [&](devs::TypeKind kind, const auto& items) {
    ir::Expr made{.op = ir::Op::MakeList, .type = holding(ir::TypeKind::List, kind), .span = span};
    for (const auto item : items)
      made.operands.push_back(scalar(kind, std::bit_cast<std::uint64_t>(item)));
    return program.exprs.add(std::move(made));
  };
  ir::Expr literal{.op = ir::Op::MakeDist,
                   .type = holding(ir::TypeKind::Dist, distribution.result),
                   .span = span,
                   .value = static_cast<std::int64_t>(distribution.kind)};
  const std::array words{distribution.a, distribution.b, distribution.c};
  for (const auto& [name, sort] : devs::form_of(distribution.kind).parameters()) {
    const devs::TypeKind kind = devs::type_of(sort, distribution.result);
    literal.operands.push_back(sort == DistSort::Samples   ? list(kind, distribution.samples())
                               : sort == DistSort::Weights ? list(kind, distribution.weights())
                               : sort == DistSort::Source  ? literal_of(program, distribution.source(), span)
                               : sort == DistSort::Operand ? scalar(distribution.operand, distribution.a)
                                                           : scalar(kind, words.at(literal.operands.size())));
  }
  return program.exprs.add(std::move(literal));
}

} // namespace

const std::string& block_bytes(const Value& distribution) { return distribution.items()[0].text(); }

devs::TypeKind scalar_kind(const ir::Types& types, ir::TypeId type) {
  if (types.kind(type) == ir::TypeKind::Int)
    return devs::TypeKind::Int;
  return type == ir::bool_type   ? devs::TypeKind::Bool
         : type == ir::real_type ? devs::TypeKind::Real
                                 : devs::TypeKind::Time;
}

std::variant<Value, std::string> make_distribution(const ir::Program& program, const ir::Expr& expr,
                                                   std::span<const Value> operands) {
  devs::MadeDistribution made = made_by(program, expr, operands);
  if (made.problem)
    return made.problem;
  return value_of_block(std::move(made.bytes));
}

Value constant_distribution(const ir::Types& types, ir::TypeId gives, const Value& value) {
  return value_of_block(devs::make_from_words({.result = scalar_kind(types, gives), .a = word_of(value)}).bytes);
}

ir::ExprId distribution_literal(ir::Program& program, const Value& distribution, ir::TypeId type, source::Span span) {
  const devs::Distribution zero{.result = scalar_kind(program.types, program.types[type].element)};
  return literal_of(program,
                    block_bytes(distribution).empty() ? zero : devs::distribution_in(block_bytes(distribution)), span);
}

std::variant<Value, std::string> draw_from(ir::TypeId gives, const Value& distribution, devs::Stream& stream) {
  const std::string& bytes = block_bytes(distribution);
  const devs::Drawn drawn = bytes.empty() ? devs::Drawn{} : devs::sample(devs::distribution_in(bytes), stream);
  if (gives == ir::real_type && drawn.trouble == devs::Trouble::None)
    return value_of_word(true, drawn.word);
  return value_or_rule({static_cast<std::int64_t>(drawn.word), drawn.trouble});
}

} // namespace devsc::evaluate
