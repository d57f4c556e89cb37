#include "collections/block.h"
#include "collections/value.h"
#include "devs/calls.h"
#include "kernel/context.h"
#include "kernel/violation.h"
#include "random/distribution.h"

#include <string>
#include <vector>

namespace devs {
namespace {

void check_parameters(const Site* site, const char* problem) {
  if (problem)
    throw Violation(site, std::string("bad distribution parameters: ") + problem);
}

} // namespace

Block* devs_make_distribution(Context* context, const Site* site, DistKind kind, TypeKind result, std::uint64_t a,
                              std::uint64_t b, std::uint64_t c) {
  const Distribution distribution{.kind = kind, .result = result, .a = a, .b = b, .c = c};
  check_parameters(site, parameter_problem(distribution));
  // One form for each value, so that distributions compare as bytes.
  if (kind == DistKind::Constant && a == 0)
    return nullptr;
  return make_bytes(*context->pool, {reinterpret_cast<const char*>(&distribution), sizeof distribution});
}

Block* devs_make_discrete(Context* context, const Site* site, const TypeInfo* type, const Block* weights) {
  std::vector<double> reals(length_of(weights));
  for (std::size_t index = 0; index < reals.size(); ++index) {
    const void* weight = entry_at(*type, weights, index);
    reals[index] = type->element->kind == TypeKind::Real ? *static_cast<const double*>(weight)
                                                         : static_cast<double>(load_integer(*type->element, weight));
  }
  check_parameters(site, weights_problem(reals));
  return make_bytes(*context->pool, discrete_bytes(reals));
}

std::uint64_t devs_draw_from(Context* context, Stream* stream, const Site* site, DistKind kind, TypeKind result,
                             std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  const Distribution distribution{.kind = kind, .result = result, .a = a, .b = b, .c = c};
  check_parameters(site, parameter_problem(distribution));
  const Drawn drawn = sample(distribution, *stream);
  context->passed_last_tick |= drawn.past_last_tick;
  return drawn.word;
}

} // namespace devs
