#pragma once

#include "devs/cursors.h"

namespace devs {
extern "C" {

// The code generator defines these, as a switch over the program's atomic models.
void devs_output(Context* context, Outbox* outbox, Component* component);
void devs_transition(Context* context, Rescheduled* rescheduled, Component* component);
/// Takes the step in which `sender` is imminent alone, passing its messages to their receivers as plain values. Gives
/// false, having changed nothing, if the model has no such step, if a message leaves the top model, returns to the
/// sender or meets another, or if there are too many.
bool devs_direct_step(Context* context, DirectStep* step, Component* sender);

// And these as constants, so that a program has no code for what it does not use.
bool devs_has_observers();
bool devs_may_idle();
bool devs_is_always_tiny();

} // extern "C"
} // namespace devs
