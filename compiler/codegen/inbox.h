#pragma once

// How a message gets into the inbox that inbox_plan.h has chosen.

#include "codegen/frame.h"

namespace devsc::codegen {

/// Anything may feed a bare signal.
Value* as_message(Frame& frame, ir::TypeId type, Value* message);

/// What the inbox keeps of a borrowed message. The index counts only for a port array.
Value* make_entry(Frame& frame, PortRef input, Value* index, Value* message);

/// Moves an entry into the inbox of a component.
void put_in_inbox(Frame& frame, const Inbox& inbox, Value* receiver, Value* entry);

} // namespace devsc::codegen
