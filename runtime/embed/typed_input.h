#pragma once

#include "collections/pool.h"
#include "devs/abi.h"
#include "devs_sim.h"

namespace devs {

/// As `read_value`, from what a host has built.
void read_typed(const ProgramInfo& program, Pool& pool, const TypeInfo& type, const devs_value& given, void* value,
                Time now);

/// From ticks, seconds or text. Throws BadInput.
Time read_typed_time(const devs_value& given, std::int64_t ticks_per_second);

} // namespace devs
