#pragma once

#include "kernel/cursors.h"

namespace devs {
extern "C" {

// The code generator defines these, as a switch over the program's atomic models.
void devs_output(Context* context, Outbox* outbox, Component* component);
void devs_transition(Context* context, Rescheduled* rescheduled, Component* component);
/// Takes the step in which `sender` is imminent alone, using no inbox where it can. Gives false, having changed
/// nothing, if the model has no such step, if a message leaves the top model, returns to the sender or meets another,
/// or if there are too many.
bool devs_direct_step(Context* context, DirectStep* step, Component* sender);

} // extern "C"
} // namespace devs
