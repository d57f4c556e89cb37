#pragma once

// The inputs that a run was yet to take.

#include "segment/segment_reader.h"
#include "snapshot/values.h"

namespace devs {

void pack_input(PieceWriter& piece, const ProgramInfo& program, Time time, const Message& input);

/// Gives each in order, with a value in the pool. The index of a port array is not checked. Throws BadInput.
void for_each_input(const SnapshotFile& file, const ProgramInfo& program, Pool& pool, Time earliest,
                    const std::function<void(const Row&, Value)>& visit);

} // namespace devs
