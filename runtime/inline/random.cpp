// The commonest draws.

#include "devs/calls.h"
#include "kernel/context.h"
#include "random/distribution.h"
#include "random/samplers.h"
#include "support/drawn.h"

#include <bit>

namespace devs {
namespace {

/// No exponential draw is a thousand times its mean, so one with such a mean is a finite time.
bool is_ordinary_mean(Time mean) { return mean > 0 && mean < (infinity >> 10); }

[[gnu::always_inline]] inline Time exponential_time(Stream& stream, Time mean) {
  return round_positive_to_tick(static_cast<double>(mean) * standard_exponential(stream));
}

std::uint64_t word_of(double real) { return std::bit_cast<std::uint64_t>(real); }

} // namespace

extern "C" {

std::uint64_t devs_draw_from(Context* context, Stream* stream, const Site* site, DistKind kind, TypeKind result,
                             std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  Distribution distribution{.kind = kind, .result = result, .a = a, .b = b, .c = c};
  return devs_draw_unchecked(context, stream, site, &distribution);
}

std::uint64_t devs_draw(Context* context, Stream* stream, const Site* site, const Block* distribution) {
  if (!distribution)
    return 0;
  const auto& known = *reinterpret_cast<const Distribution*>(distribution->entries());
  if (known.kind == DistKind::Exponential && known.result == TypeKind::Time &&
      is_ordinary_mean(static_cast<Time>(known.a)))
    return exponential_time(*stream, static_cast<Time>(known.a));
  if (known.kind == DistKind::Constant)
    return known.a;
  if (context->draws) [[unlikely]]
    return devs_draw_scripted(context, stream, site, &known);
  return word_drawn(context, site, sample(known, *stream));
}

// Each of these leaves unusual parameters, good or bad, to the general sampler, which gives the same numbers.

Time devs_draw_exponential_time(Context* context, Stream* stream, const Site* site, Time mean) {
  if (!is_ordinary_mean(mean)) [[unlikely]]
    return static_cast<Time>(devs_draw_from(context, stream, site, DistKind::Exponential, TypeKind::Time, mean, 0, 0));
  return exponential_time(*stream, mean);
}

std::int64_t devs_draw_uniform_int(Context* context, Stream* stream, const Site* site, std::int64_t low,
                                   std::int64_t high) {
  if (low > high || context->draws) [[unlikely]]
    return static_cast<std::int64_t>(
        devs_draw_from(context, stream, site, DistKind::UniformInt, TypeKind::Int, low, high, 0));
  return uniform_int(*stream, low, high);
}

bool devs_draw_bernoulli(Context* context, Stream* stream, const Site* site, double p) {
  if (!(p >= 0 && p <= 1) || context->draws) [[unlikely]]
    return devs_draw_from(context, stream, site, DistKind::Bernoulli, TypeKind::Bool, word_of(p), 0, 0) != 0;
  return unit_uniform(*stream) < p;
}

} // extern "C"
} // namespace devs
