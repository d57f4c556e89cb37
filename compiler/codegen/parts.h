#pragma once

// What generated code does so that a run can be split; see kernel/part.h in the runtime.

#include "codegen/frame.h"
#include "devs/routes.h"

namespace devsc::codegen {

Value* vertex(Frame& frame, std::uint32_t kind, Value* number);
Value* record_vertex(Frame& frame, ir::ModelId model, Value* number);

/// Does the work unless it is another part's. Messages that it sends are delivered.
void when_claimed(Frame& frame, Value* vertex, Frame::Action work, Frame::Action otherwise = [] {});
/// For a receiver of a message: claims it if the frame's messages are entering, and otherwise just does the work.
void when_claimed_on_entry(Frame& frame, Value* vertex, Frame::Action work, Frame::Action otherwise = [] {});

void when_surveyed(Frame& frame, Frame::Action survey);

/// For devs::ProgramInfo::split_obstacle; may be null.
llvm::Constant* split_obstacle(Unit& unit);
/// For devs::ProgramInfo::splitter.
llvm::Constant* splitter_function(Unit& unit);

} // namespace devsc::codegen
