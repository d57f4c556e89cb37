#pragma once

// How generated code describes the processes of a model; see compiler/ir/processes.h.

#include "devs/abi.h"

#include <cstdint>

namespace devs {

class ProcessInspector;

inline constexpr std::int32_t no_call = -1;

/// A process that is started.
struct ProcessKindInfo {
  const char* name;
  const TypeInfo* frames;        ///< the type of their table; null if they would be empty
  std::uint32_t frames_offset;   ///< where the record has that table
  std::uint32_t parameter_count; ///< the first fields of a frame
  std::uint32_t free_frames_offset;
};

/// A call of one process by another.
struct ProcessCallInfo {
  const char* callee;
  const Site* site;
  std::int32_t outer; ///< the call that it is in
};

/// Something that a frame holds while its process is at some point.
struct KeptInfo {
  const char* name; ///< in snapshots
  std::size_t field;
};

/// A place at which a process goes on.
struct PointInfo {
  const Site* site;
  std::uint32_t kind;
  const char* name; ///< in snapshots
  Slice<KeptInfo> kept;
};

struct ProcessesInfo {
  Slice<ProcessKindInfo> kinds;
  Slice<ProcessCallInfo> calls;
  Slice<PointInfo> points; ///< point 1 comes first
  Slice<const char*> receiving_places;
  /// The only way to the code that reads a scheduler, so that a program without processes links none of it.
  const ProcessInspector* (*inspector)();
};

} // namespace devs
