#pragma once

#include "codegen/frame.h"

#include <string_view>

namespace devsc::codegen {

/// The site of an index into the port, component or tally array of this name.
llvm::Constant* array_site(Unit& unit, source::Span span, std::string_view name);

/// A fresh devs::Outbox that goes on from the context's lists. `devs_close_outbox` writes it back.
Value* open_outbox(Frame& frame);

/// For a message that is really being sent, if the context intercepts those.
void when_intercepted(Frame& frame, Frame::Action intercept);

/// Sends a borrowed message along the routes of a port, which start at `routes`.
void send(Frame& frame, PortRef port, Value* outbox, Value* routes, Value* message);

void count_messages(Frame& frame, Value* outbox, Value* count);

/// Takes a borrowed message to an atomic component, in the frame's way of sending.
void deliver(Frame& frame, PortRef input, Value* outbox, Value* receiver, Value* index, Value* message);

/// For devs::PortInfo::send and `enter`.
llvm::Function* send_from_runtime(Unit& unit, PortRef port, Sending sending);

} // namespace devsc::codegen
