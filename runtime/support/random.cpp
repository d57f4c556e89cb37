#include "collections/block.h"
#include "collections/value.h"
#include "devs/calls.h"
#include "kernel/context.h"
#include "kernel/overrides.h"
#include "kernel/violation.h"
#include "random/distribution.h"
#include "random/samplers.h"
#include "support/drawn.h"

#include <bit>
#include <string>
#include <vector>

namespace devs {
namespace {

[[noreturn, gnu::cold]] void refuse_parameters(const Site* site, const char* problem) {
  throw Violation(site, std::string("bad distribution parameters: ") + problem);
}

void check_parameters(const Site* site, const char* problem) {
  if (problem)
    refuse_parameters(site, problem);
}

Block* block_for(Context* context, const Site* site, const MadeDistribution& made) {
  check_parameters(site, made.problem);
  context->passed_last_tick |= made.passed_last_tick;
  return make_bytes(*context->pool, made.bytes);
}

std::uint64_t word_at(const TypeInfo& type, const Block* list, std::size_t index) {
  const void* item = entry_at(type, list, index);
  return type.element->kind == TypeKind::Real ? std::bit_cast<std::uint64_t>(*static_cast<const double*>(item))
                                              : load_integer(*type.element, item);
}

/// An empty list needs no type.
std::vector<std::uint64_t> words_of(const TypeInfo* type, const Block* list) {
  std::vector<std::uint64_t> words(length_of(list));
  for (std::size_t index = 0; index < words.size(); ++index)
    words[index] = word_at(*type, list, index);
  return words;
}

} // namespace

Block* devs_make_distribution(Context* context, const Site* site, DistKind kind, TypeKind result, std::uint64_t a,
                              std::uint64_t b, std::uint64_t c) {
  Distribution distribution{.kind = kind, .result = result, .a = a, .b = b, .c = c};
  check_parameters(site, complete(distribution));
  return make_bytes(*context->pool, block_bytes_of(distribution));
}

Block* devs_make_from_lists(Context* context, const Site* site, DistKind kind, TypeKind result,
                            const TypeInfo* samples_type, const Block* samples, const TypeInfo* weights_type,
                            const Block* weights) {
  std::vector<double> reals(length_of(weights));
  for (std::size_t index = 0; index < reals.size(); ++index)
    reals[index] = number_in(weights_type->element->kind, word_at(*weights_type, weights, index));
  return block_for(context, site, make_from_lists(kind, result, words_of(samples_type, samples), reals));
}

Block* devs_make_derived(Context* context, const Site* site, DistKind kind, TypeKind result, TypeKind source_gives,
                         const Block* source, TypeKind operand_type, std::uint64_t operand) {
  const Distribution head{.kind = kind, .result = result, .operand = operand_type, .a = operand};
  return block_for(context, site, make_derived(head, source_gives, bytes_of(source)));
}

std::uint64_t devs_draw_unchecked(Context* context, Stream* stream, const Site* site, Distribution* written) {
  Distribution& distribution = *written;
  check_parameters(site, complete(distribution));
  if (context->draws) [[unlikely]]
    return devs_draw_scripted(context, stream, site, written);
  return word_drawn(context, site, sample(distribution, *stream));
}

/// The stream moves on in any case, so that the draws without a row stay as they were.
std::uint64_t devs_draw_scripted(Context* context, Stream* stream, const Site* site, const Distribution* distribution) {
  const Drawn drawn = sample(*distribution, *stream);
  const std::optional<std::uint64_t> word = context->draws->outcome(*context, *distribution);
  return word ? *word : word_drawn(context, site, drawn);
}

std::int64_t devs_ask(Context* context, std::int64_t question, std::int64_t a, std::int64_t b) {
  return context->oracle ? context->oracle->answer(*context, question, a, b) : a;
}

std::uint64_t devs_draw_sample(Context* context, Stream* stream, const Site* site, const TypeInfo* type,
                               const Block* samples) {
  if (length_of(samples) == 0)
    check_parameters(site, make_from_lists(DistKind::Empirical, type->element->kind, {}, {}).problem);
  if (context->draws) [[unlikely]] {
    const MadeDistribution made =
        make_from_lists(DistKind::Empirical, type->element->kind, words_of(type, samples), {});
    return devs_draw_scripted(context, stream, site, &distribution_in(made.bytes));
  }
  return word_at(*type, samples, uniform_int(*stream, 0, length_of(samples) - 1));
}

} // namespace devs
