#pragma once

// Watches and tallies, compiled into the transitions. The runtime's side is kernel/statistics.h.

#include "codegen/frame.h"
#include "codegen/image.h"

namespace devsc::codegen {

/// Times are in seconds, and bools 0 or 1.
Value* as_statistic(Frame& frame, ir::TypeId type, Value* value);

/// What every watch and tally has. `index` is an int or a plain enum.
Image<devs::StatisticInfo> describe_statistic(Unit& unit, const std::string& name, bool is_array, ir::TypeId index);
/// Whether some `record` gives the tally a time.
bool records_times(const ir::Program& program, ir::ModelId model, std::size_t tally);

/// Gives a component its meters, if statistics are gathered. Its arrays must have their sizes.
void add_meters(Frame& frame, ir::ModelId model, Value* self);

/// Notes that a member is being changed, for the watches that read it.
void note_change(Frame& frame, ir::ModelId model, Value* self, std::uint32_t member);

/// At the end of a component's turn, reads the watches whose members have changed. The first time, it reads them all.
void read_watches(Frame& frame, ir::ModelId model, Value* self);
/// Brings the meters of the continuous watches up to now.
void feed_watches(Frame& frame, ir::ModelId model, Value* self);

/// `offset` counts from the first meter of the first resource. Those come after the tallies'.
Value* resource_meter(Frame& frame, ir::ModelId model, Value* self, Value* offset);

/// `index` is the place in an array of tallies, or 0.
void record_sample(Frame& frame, ir::ModelId model, Value* self, std::uint32_t tally, Value* index, ir::TypeId type,
                   Value* sample);

} // namespace devsc::codegen
