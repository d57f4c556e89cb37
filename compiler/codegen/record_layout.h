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
  std::uint32_t key_offset = 0;    ///< see devs::ModelInfo
  std::uint32_t meters_offset = 0; ///< the number of its first meter
  /// A byte with the `watch_bit` of each watch that may have changed since it was read.
  std::uint32_t changes_offset = 0;
  std::vector<std::uint8_t> watchers; ///< by member: the bits of the watches that read it
  std::uint32_t awake_offset = 0;     ///< a byte: whether devs::Context::awake counts it
};

constexpr std::uint8_t watch_bit(std::size_t watch) { return 1U << (watch % 8); }

RecordLayout lay_out_record(const ir::Program& program, TypeLayouts& types, const ir::Model& model, bool counts_awake,
                            bool is_member);

} // namespace devsc::codegen
