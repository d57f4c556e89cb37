#pragma once

// Distributions; see random/distribution.h.

#include "devs/abi.h"
#include "devs/distribution_kind.h"

#include <cstddef>
#include <cstdint>

namespace devs {

struct Distribution;

extern "C" {

Block* devs_make_distribution(Context* context, const Site* site, DistKind kind, TypeKind result, std::uint64_t a,
                              std::uint64_t b, std::uint64_t c);
/// A list that the distribution does not take has no type.
Block* devs_make_from_lists(Context* context, const Site* site, DistKind kind, TypeKind result,
                            const TypeInfo* samples_type, const Block* samples, const TypeInfo* weights_type,
                            const Block* weights);
Block* devs_make_derived(Context* context, const Site* site, DistKind kind, TypeKind result, TypeKind source_gives,
                         const Block* source, TypeKind operand_type, std::uint64_t operand);
std::uint64_t devs_draw_from(Context* context, Stream* stream, const Site* site, DistKind kind, TypeKind result,
                             std::uint64_t a, std::uint64_t b, std::uint64_t c);
/// For the one above, which so passes no parameter on the stack: reading those back stalls the processor.
std::uint64_t devs_draw_unchecked(Context* context, Stream* stream, const Site* site, Distribution* written);
std::uint64_t devs_draw(Context* context, Stream* stream, const Site* site, const Block* distribution);
/// For a run whose input has rows for draws.
std::uint64_t devs_draw_scripted(Context* context, Stream* stream, const Site* site, const Distribution* distribution);
std::uint64_t devs_draw_sample(Context* context, Stream* stream, const Site* site, const TypeInfo* type,
                               const Block* samples);
Time devs_draw_exponential_time(Context* context, Stream* stream, const Site* site, Time mean);
std::int64_t devs_draw_uniform_int(Context* context, Stream* stream, const Site* site, std::int64_t low,
                                   std::int64_t high);
bool devs_draw_bernoulli(Context* context, Stream* stream, const Site* site, double p);

/// See Oracle, in kernel/overrides.h. Without one it gives `a`.
std::int64_t devs_ask(Context* context, std::int64_t question, std::int64_t a, std::int64_t b);

} // extern "C"
} // namespace devs
