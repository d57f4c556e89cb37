#pragma once

// The invariants and watches of coupled models; see kernel/observers.h and kernel/kept_sums.h.

#include "devs/abi.h"

#include <cstdint>

namespace devs {
extern "C" {

/// At start-up. The environment takes over the values in it.
void devs_add_observer(Context* context, void (*evaluate)(Context*, const std::uint64_t*), const std::uint64_t* words,
                       std::uint32_t count, bool is_watch);
/// An instance, or the number of a record within its model.
std::uint32_t devs_find_component(Context* context, const Site* site, std::uint32_t owner, std::uint32_t declaration,
                                  const std::int64_t* indices);

bool devs_recall_sum(Context* context, const SumInfo* sum, const std::uint64_t* environment, std::int64_t* total);
void devs_hold_for_sum(Context* context, const TypeInfo* type, const void* value);
std::int64_t devs_add_term(Context* context, const std::uint64_t* environment);
void devs_close_sum(Context* context);

} // extern "C"
} // namespace devs
