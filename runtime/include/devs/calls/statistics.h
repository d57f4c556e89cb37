#pragma once

// Statistics; see meters/meter.h.

#include "devs/abi.h"

#include <cstddef>
#include <cstdint>

namespace devs {
extern "C" {

/// Makes the meters of the current component, and gives the number of the first.
std::uint32_t devs_add_meters(Context* context);
/// The same for one watch, or one array of them, of the current instance. Their meters are numbered apart.
std::uint32_t devs_add_coupled_meters(Context* context, const StatisticInfo* watch, std::int64_t low,
                                      std::int64_t count);
Meter* devs_coupled_meter(const Context* context, std::uint32_t number);
void devs_sample(const Context* context, Meter* tally, double value);
void devs_change_level(const Context* context, Meter* watch, double value, double weight);
bool devs_has_meters(const Context* context);
Meter* devs_meter(const Context* context, std::uint64_t first, std::uint64_t offset);
void devs_watch(const Context* context, Meter* watch, double value);
void devs_weighted_watch(const Context* context, Meter* watch, double value, double weight);

} // extern "C"
} // namespace devs
