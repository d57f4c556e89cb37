#pragma once

// Distributions; see random/distribution.h.

#include "devs/abi.h"
#include "devs/distribution_kind.h"

#include <cstddef>
#include <cstdint>

namespace devs {
extern "C" {

Block* devs_make_distribution(Context* context, const Site* site, DistKind kind, TypeKind result, std::uint64_t a,
                              std::uint64_t b, std::uint64_t c);
Block* devs_make_discrete(Context* context, const Site* site, const TypeInfo* type, const Block* weights);
std::uint64_t devs_draw_from(Context* context, Stream* stream, const Site* site, DistKind kind, TypeKind result,
                             std::uint64_t a, std::uint64_t b, std::uint64_t c);
std::uint64_t devs_draw(Context* context, Stream* stream, const Block* distribution);
Time devs_draw_exponential_time(Context* context, Stream* stream, const Site* site, Time mean);
std::int64_t devs_draw_uniform_int(Context* context, Stream* stream, const Site* site, std::int64_t low,
                                   std::int64_t high);
bool devs_draw_bernoulli(Context* context, Stream* stream, const Site* site, double p);

} // extern "C"
} // namespace devs
