#pragma once

#include "kernel/cursors.h"

namespace devs {
extern "C" {

// The code generator defines these, as a switch over the program's atomic models.
void devs_output(Context* context, Outbox* outbox, Component* component);
void devs_transition(Context* context, Rescheduled* rescheduled, Component* component);

} // extern "C"
} // namespace devs
