#pragma once

// A simulation into a piece of a snapshot, and back. A part of a split run gives and takes only what it owns.

#include "snapshot/header.h"
#include "snapshot/paths.h"
#include "stats/collector.h"

namespace devs {

/// Between steps.
void capture(const Simulation& simulation, PieceWriter& piece);
/// What the collector has gathered up to that time, if it divides the run.
void capture(Collector& collector, Time time, PieceWriter& piece);

/// In the place of `Simulation::start`, for one with the seed and replication of the header. It reads every piece.
/// False after a fault; throws BadInput.
bool restore(Simulation& simulation, const Snapshot& snapshot);
/// For the new collector of such a simulation, if it measures as the snapshot's did.
void restore(Collector& collector, const Snapshot& snapshot);

/// Gives every stream a new future, which the seed and replication choose. Times that are drawn already stand.
void reseed(Simulation& simulation, std::uint64_t seed, std::uint64_t replication);

} // namespace devs
