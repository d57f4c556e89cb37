#pragma once

#include "codegen/inbox_plan.h"
#include "codegen/value_layout.h"
#include "devs/abi.h"

#include <cstdint>
#include <vector>

namespace devsc::codegen {

/// Where everything is in the record of an atomic component. An offset of 0 means that the model needs no such thing.
struct RecordLayout {
  std::uint32_t size = 0;
  std::vector<devs::Extent> members; ///< a field with a small range is narrower than its type
  std::vector<Inbox> inboxes;
  std::vector<devs::Extent> inbox_extents;
  std::vector<std::uint32_t> route_offsets;
  std::uint32_t last_offset = 0, stream_offset = 0;
};

RecordLayout lay_out_record(const ir::Program& program, TypeLayouts& types, const ir::Model& model);

} // namespace devsc::codegen
