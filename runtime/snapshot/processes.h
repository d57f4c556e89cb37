#pragma once

// The processes of a component in a snapshot. Its scheduler is ordinary state, since the snapshot has the scheduler's
// source. But where a frame keeps which local is the compiler's choice, so frames are packed by the names of locals.

#include "devs/process_info.h"
#include "snapshot/values.h"

namespace devs {

/// Whether `pack_frames` stands for the field, or it means nothing between transitions.
bool is_left_to_frames(const ModelInfo& model, const FieldInfo& field);

/// What the numbers of points and of receiving places stand for.
void pack_legend(Packer& out, const ModelInfo& model);

void pack_frames(Packer& out, ValuePacker& values, const ModelInfo& model, const Component& component);
/// Once the component has its other fields.
void unpack_frames(Unpacker& in, ValueUnpacker& values, Pool& pool, const ModelInfo& model, Component& component);

/// Derives from the stream of each process, and from those of the processes to come, another.
void reseed_processes(const ModelInfo& model, Component& component, std::uint64_t future);

} // namespace devs
