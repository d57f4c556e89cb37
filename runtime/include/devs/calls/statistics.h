#pragma once

// Statistics; see meters/meter.h.

#include "devs/abi.h"

#include <cstddef>
#include <cstdint>

namespace devs {
extern "C" {

/// Makes the meters of the current component, and gives the number of the first.
std::uint32_t devs_add_meters(Context* context);
void devs_sample(const Context* context, Meter* tally, double value);
void devs_change_level(const Context* context, Meter* watch, double value, double weight);
bool devs_has_meters(const Context* context);
Meter* devs_meter(const Context* context, std::uint64_t first, std::uint64_t offset);
void devs_watch(const Context* context, Meter* watch, double value);
void devs_weighted_watch(const Context* context, Meter* watch, double value, double weight);

} // extern "C"
} // namespace devs
