#include "collections/block.h"
#include "collections/value.h"
#include "devs/calls.h"
#include "kernel/context.h"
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
  std::vector<std::uint64_t> words(length_of(samples));
  for (std::size_t index = 0; index < words.size(); ++index)
    words[index] = word_at(*samples_type, samples, index);
  std::vector<double> reals(length_of(weights));
  for (std::size_t index = 0; index < reals.size(); ++index)
    reals[index] = number_in(weights_type->element->kind, word_at(*weights_type, weights, index));
  return block_for(context, site, make_from_lists(kind, result, words, reals));
}

Block* devs_make_derived(Context* context, const Site* site, DistKind kind, TypeKind result, TypeKind source_gives,
                         const Block* source, TypeKind operand_type, std::uint64_t operand) {
  const Distribution head{.kind = kind, .result = result, .operand = operand_type, .a = operand};
  return block_for(context, site, make_derived(head, source_gives, bytes_of(source)));
}

std::uint64_t devs_draw_unchecked(Context* context, Stream* stream, const Site* site, Distribution* written) {
  Distribution& distribution = *written;
  check_parameters(site, complete(distribution));
  return word_drawn(context, site, sample(distribution, *stream));
}

std::uint64_t devs_draw_sample(Context* /*context*/, Stream* stream, const Site* site, const TypeInfo* type,
                               const Block* samples) {
  if (length_of(samples) == 0)
    check_parameters(site, make_from_lists(DistKind::Empirical, type->element->kind, {}, {}).problem);
  return word_at(*type, samples, uniform_int(*stream, 0, length_of(samples) - 1));
}

} // namespace devs
